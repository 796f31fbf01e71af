import type { ApprovalCard } from "@/lib/services/approvals/card";
import { CustomerPhoto } from "../conversations/customer-photo";
import { Section } from "../ui/section";
import { Ago } from "../ui/time";

export function Photos({ photos }: Pick<ApprovalCard, "photos">) {
  if (photos.length === 0) return null;
  return (
    <Section level="h3" title="The customer’s photos" aside="From their chat">
      <ul className="flex flex-wrap gap-3">
        {photos.map(({ conversation, sequence, at }) => (
          <li key={sequence} className="grid gap-1 text-muted text-xs">
            <CustomerPhoto conversation={conversation} sequence={sequence} />
            <Ago at={at} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
