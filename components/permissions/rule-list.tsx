import type { PermissionsView } from "@/lib/services/permissions/view";
import { Section } from "../ui/section";
import { RemoveRule } from "./remove-rule";
import { RuleDialog } from "./rule-dialog";
import { useHeldRules } from "./use-held-rules";
import { describeRule } from "./words";

export function RuleList({ view, mayEdit }: { view: PermissionsView; mayEdit: boolean }) {
  const { rules, hold } = useHeldRules(view.rules);
  return (
    <Section title="Rules" aside="One rule that allows is enough. Approvals still apply.">
      <ul aria-label="Rules" className="divide-y rounded-lg border">
        {rules.map((rule) => (
          <li key={rule.name} className="flex items-start gap-x-4 gap-y-2 px-3.5 py-3 max-sm:flex-col">
            <div className="wrap-anywhere min-w-0 flex-1">
              <h3 className="font-medium">{rule.name}</h3>
              <p className="mt-0.5 text-muted">{describeRule(rule, view.named, Object.keys(view.actions))}</p>
            </div>
            {mayEdit && (
              <div className="flex gap-1">
                <RuleDialog view={view} rule={rule} onToggle={hold} />
                <RemoveRule view={view} rule={rule} onToggle={hold} />
              </div>
            )}
          </li>
        ))}
        {rules.length === 0 && (
          <li className="px-3.5 py-3 text-muted">
            There are no rules, so every action is refused. An admin can add one.
          </li>
        )}
      </ul>
    </Section>
  );
}
