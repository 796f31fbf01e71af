import { useState } from "react";
import type { PolicyDocument } from "@/lib/after-sales/policy/document";
import { DeliberateButton } from "../ui/deliberate-button";
import { FormDialog } from "../ui/form-dialog";
import { goToView } from "../ui/link";
import type { PolicyDraft, Version } from "./use-policy-draft";

type Props = {
  draft: PolicyDraft;
  document: PolicyDocument;
  /** What it was written against, if that may not be the policy in force. */
  base?: Version;
  label: string;
  href: string;
};

/** Makes a draft of another document, which is then reviewed and published like any other. */
export function StartDraft({ draft, document, base, label, href }: Props) {
  const [open, setOpen] = useState(false);
  function start() {
    draft.beginWith(document, base);
    goToView(href);
  }

  if (!draft.isBegun)
    return (
      <DeliberateButton size="small" onPress={start}>
        {label}
      </DeliberateButton>
    );
  return (
    <FormDialog
      trigger={label}
      triggerProps={{ size: "small" }}
      title="Replace your draft?"
      description="You have changes that are not published. They will be lost."
      submit="Replace the draft"
      destructive
      open={open}
      onOpenChange={setOpen}
      onSubmit={start}
      busy={false}
      problem={undefined}
    >
      {null}
    </FormDialog>
  );
}
