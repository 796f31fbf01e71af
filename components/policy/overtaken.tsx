import { GitBranch } from "lucide-react";
import { changesBetween } from "@/lib/services/policy/sentences";
import type { PolicyView } from "@/lib/services/policy/view";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Changes } from "./changes";
import type { PolicyDraft } from "./use-policy-draft";

/** Someone has published since the draft was begun. It cannot be published until it has taken that in. */
export function Overtaken({ view, draft }: { view: PolicyView; draft: PolicyDraft }) {
  if (!draft.isOvertaken) return null;
  const title = `${view.publishedBy} published version ${view.version} after you began your draft`;
  return (
    <Notice tone="waiting" icon={GitBranch} title={title}>
      <Changes changes={changesBetween(draft.base.document, view.document)} className="py-1.5" />
      <p>Your draft is kept. Where you both changed the same thing, yours will stand.</p>
      <Button size="small" className="mt-1" onClick={draft.carryOver}>
        Carry my changes over to version {view.version}
      </Button>
    </Notice>
  );
}
