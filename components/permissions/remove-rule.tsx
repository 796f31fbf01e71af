import type { Rule } from "@/lib/core/permissions-document";
import type { PermissionsView } from "@/lib/services/permissions/view";
import { FormDialog } from "../ui/form-dialog";
import { usePublishing } from "./use-publishing";
import { describeRule } from "./words";

type Props = { view: PermissionsView; rule: Rule; onToggle(open: boolean): void };

export function RemoveRule({ view, rule, onToggle }: Props) {
  const { dialog, news, rules, publish } = usePublishing(view, onToggle);
  return (
    <FormDialog
      {...dialog}
      trigger="Remove"
      triggerProps={{ size: "small", variant: "quiet", "aria-label": `Remove ${rule.name}` }}
      title="Remove this rule?"
      description="What only this rule allows is refused from then on, in runs that are under way too."
      submit="Remove and publish"
      destructive
      onSubmit={() => publish(rules.filter(({ name }) => name !== rule.name))}
    >
      <p className="wrap-anywhere rounded-lg bg-hover px-3.5 py-3">{describeRule(rule, view.named)}</p>
      {news}
    </FormDialog>
  );
}
