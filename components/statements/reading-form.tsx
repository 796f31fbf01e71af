import { useState } from "react";
import { type Choices, FIELDS, type Field } from "@/lib/after-sales/statements/reading/choices";
import type { Preview } from "@/lib/services/statements/preview";
import { counted } from "../ui/counted";
import { Disclosure } from "../ui/disclosure";
import { Section } from "../ui/section";
import { ColumnFields, FORMS, FormFields } from "./mapping-fields";
import { PreviewTable } from "./preview-table";

/** Few files have these, and in sight they would push the values as read out of it. */
const RARE_FIELDS: Field[] = ["payment", "customer_amount", "customer_currency"];
const USUAL_FIELDS = FIELDS.filter((field) => !RARE_FIELDS.includes(field));

type Props = {
  preview: Preview;
  /** Only the start of the file has been read. */
  isPartial: boolean;
  choices: Choices;
  /** The choice that would settle the latest refusal. */
  wanted?: string;
  onChange(changes: Choices): void;
};

/** The values as read, and the choices that change them. A choice stays in sight once the file has called for it. */
export function ReadingForm({ preview, isPartial, wanted, ...fields }: Props) {
  const [first] = useState(preview);
  const [asked, setAsked] = useState(first.isProposed ? ["columns"] : []);
  if (wanted && !asked.includes(wanted)) setAsked([...asked, wanted]);
  const inSight = FORMS.filter((name) => asked.includes(name));
  const columns = (which: Field[]) => <ColumnFields fields={which} header={preview.header} {...fields} />;
  const { counts } = preview;
  const tally = counts && `${counted(counts.refunds, "refund")}, ${counted(counts.otherRows, "other row")}`;

  return (
    <>
      <p className="text-muted">{introduce(first)}</p>
      {asked.includes("columns") && columns(USUAL_FIELDS)}
      {inSight.length > 0 && <FormFields names={inSight} {...fields} />}
      {preview.rows.length > 0 && (
        <Section
          title="As read"
          level="h3"
          aside={isPartial ? "The rest is checked before anything is stored" : tally}
        >
          <PreviewTable preview={preview} />
        </Section>
      )}
      <Disclosure label="Change how the file is read">
        {columns(asked.includes("columns") ? RARE_FIELDS : FIELDS)}
        <FormFields names={FORMS.filter((name) => !inSight.includes(name))} {...fields} />
      </Disclosure>
    </>
  );
}

function introduce({ isProposed, isRemembered, format }: Preview): string {
  if (isProposed)
    return "These columns are new. Say which holds what, and that is remembered for files like this.";
  return isRemembered ? "Read as the last file with these columns was." : `Recognised as ${format}.`;
}
