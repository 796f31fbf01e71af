import { FileWarning } from "lucide-react";
import { useMemo } from "react";
import { readStructured } from "@/lib/platform/structured-text";
import type { DraftProblem } from "@/lib/services/connectors/draft";
import type { Member } from "@/lib/services/connectors/form-shape";
import { Button } from "../../ui/button";
import { ViewLink } from "../../ui/link";
import { Notice } from "../../ui/notice";
import { useView } from "../../ui/use-view";
import { fieldsOf, valueAt } from "../editor/document-value";
import { rewrite } from "../editor/rewrite";
import { FormContext } from "./form-context";
import { Members } from "./members";

type Props = {
  shapes: Record<string, Member[]>;
  text: string;
  /** Without it, the form can only be read. */
  onChange?(text: string): void;
  problems?: DraftProblem[];
  risks?: DraftProblem[];
};

/** A connector's YAML as a form. It holds nothing of its own, so the two cannot fall out of step. */
export function DocumentForm({ shapes, text, onChange, problems = [], risks = [] }: Props) {
  const { addressWith } = useView();
  const read = useMemo(() => readStructured(text), [text]);
  if (read.kind === "unreadable") {
    return (
      <Notice tone="bad" icon={FileWarning} title="The form shows again once the YAML can be read">
        <Button asChild size="small" className="mt-1">
          <ViewLink href={addressWith({ view: "yaml" })}>Go to the YAML</ViewLink>
        </Button>
      </Notice>
    );
  }

  const type = valueAt(read.value, ["protocol", "type"]);
  const members = Object.entries(shapes).find(([protocol]) => protocol === type)?.[1] ?? shapes.http ?? [];
  return (
    <FormContext value={{ problems, risks, readOnly: !onChange }}>
      <Members
        members={members}
        path={[]}
        fields={fieldsOf(read.value)}
        onChange={(changed) => onChange?.(rewrite(text, read.value, changed))}
      />
    </FormContext>
  );
}
