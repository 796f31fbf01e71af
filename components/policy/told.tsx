import type { PolicyDocument } from "@/lib/after-sales/policy/document";
import { policyAsTold } from "@/lib/after-sales/policy/told";
import { Locale } from "@/lib/after-sales/wording";
import { LANGUAGES } from "@/lib/services/policy/sentences";
import { classes } from "../ui/classes";
import { Select } from "../ui/field";
import { useView } from "../ui/use-view";

/** `document` is null while the form has something to put right. */
type Props = { document: PolicyDocument | null; inForce: PolicyDocument };

/** By the very function that the agent quotes. What customers are not told yet is marked. */
export function Told({ document, inForce }: Props) {
  const { params, replace } = useView();
  const locale = Locale.catch("en").parse(params.language);
  const toldNow = policyAsTold(inForce, locale);
  return (
    <section aria-labelledby="told" className="rounded-lg border bg-canvas p-4">
      <div className="mb-3 flex items-center justify-between gap-3">
        <h2 id="told" className="font-semibold">
          What customers are told
        </h2>
        <Select
          aria-label="Language"
          value={locale}
          className="h-9 w-auto md:h-7.5"
          onChange={({ target }) => replace({ language: target.value === "en" ? undefined : target.value })}
        >
          {Locale.options.map((option) => (
            <option key={option} value={option}>
              {LANGUAGES[option]}
            </option>
          ))}
        </Select>
      </div>
      <ul lang={locale} className="wrap-anywhere space-y-1">
        {(document ? policyAsTold(document, locale) : toldNow).map((sentence) => (
          <li
            key={sentence}
            className={classes("-mx-2 rounded-md px-2 py-1", !toldNow.includes(sentence) && "bg-accent-soft")}
          >
            {sentence}
          </li>
        ))}
      </ul>
      <p className="mt-3 border-t pt-3 text-muted text-xs">
        {document
          ? "The agent quotes these words. Your limits are never told."
          : "These are the words in force. The draft’s appear once its marked fields are put right."}
      </p>
    </section>
  );
}
