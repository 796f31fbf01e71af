import { TriangleAlert } from "lucide-react";
import { useState } from "react";
import { publishRules } from "@/app/(console)/permissions/actions";
import type { Rule } from "@/lib/core/permissions-document";
import type { PermissionsView } from "@/lib/services/permissions/view";
import { useAction } from "../live/use-action";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Changes } from "./changes";

/**
 * A dialog that publishes a change to the version that its author has seen: the one on the screen when it
 * opened, or a later one once they have read what that changed.
 */
export function usePublishing(view: PermissionsView, onToggle?: (open: boolean) => void) {
  const [seen, setSeen] = useState<PermissionsView | null>(null);
  const { send, busy, problem, reset } = useAction(
    async (rules: Rule[]) => (await publishRules({ rules, replaces: seen?.latest ?? 0 })).refusal,
  );

  function onOpenChange(open: boolean) {
    setSeen(open ? view : null);
    reset();
    onToggle?.(open);
  }

  const news = seen && !busy && seen.latest !== view.latest && (
    <Notice
      tone="doubt"
      icon={TriangleAlert}
      title={`Version ${view.latest} has been published since you began`}
    >
      <Changes before={seen.inForce} after={view.inForce} named={view.named} />
      <Button
        size="small"
        className="mt-1"
        onClick={() => {
          setSeen(view);
          reset();
        }}
      >
        Go on from version {view.latest}
      </Button>
    </Notice>
  );

  return {
    dialog: { open: seen !== null, onOpenChange, busy, problem },
    news,
    rules: (seen ?? view).inForce,
    publish: (rules: Rule[], onPublished?: () => void) =>
      send(rules, (refusal) => {
        if (refusal) return;
        onOpenChange(false);
        onPublished?.();
      }),
  };
}
