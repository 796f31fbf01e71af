import { useId } from "react";
import type { OutcomeDetail } from "@/lib/services/desk/outcome";
import type { Instructing } from "../live/use-instruction";
import { Input, Label } from "../ui/field";
import { FormDialog } from "../ui/form-dialog";

type Props = { outcome: OutcomeDetail; instructing: Instructing };

export function LinkDialog({ outcome: { key }, instructing: { give, dialogProps } }: Props) {
  const id = useId();
  return (
    <FormDialog
      {...dialogProps("link")}
      trigger="Link a reference"
      title="Link a provider reference"
      description="It is checked at the provider, and taken only if it matches this request. The run then goes on, and nothing is sent again."
      submit="Check and link"
      onSubmit={(field) => give({ kind: "link", key, providerRef: field("reference").trim() })}
    >
      <div>
        <Label htmlFor={id}>The provider’s reference</Label>
        <Input id={id} name="reference" required pattern=".*\S.*" autoComplete="off" spellCheck={false} />
      </div>
    </FormDialog>
  );
}
