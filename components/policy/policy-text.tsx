import type { PolicyDocument } from "@/lib/after-sales/policy/document";
import { SECTIONS, sentencesOf } from "@/lib/services/policy/sentences";
import { Section } from "../ui/section";

/** A whole policy, to read. */
export function PolicyText({ document, level }: { document: PolicyDocument; level?: "h3" }) {
  const sentences = sentencesOf(document);
  return Object.entries(SECTIONS).map(([section, title]) => {
    const own = sentences.filter((sentence) => sentence.section === section);
    return (
      own.length > 0 && (
        <Section key={section} title={title} level={level}>
          <ul className="wrap-anywhere space-y-1.5 rounded-lg border px-3.5 py-3">
            {own.map(({ key, text }) => (
              <li key={key}>{text}</li>
            ))}
          </ul>
        </Section>
      )
    );
  });
}
