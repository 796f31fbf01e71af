import { Check, Clock, Gauge, Minus, Users } from "lucide-react";
import type { Rule } from "@/lib/core/permissions-document";
import type { PermissionsView } from "@/lib/services/permissions/view";
import { toolName } from "../run/effect-words";
import { Badge } from "../ui/badge";
import { Section } from "../ui/section";
import { conditionsOf, GROUPS, whoName } from "./words";

const MARKS = {
  always: { label: "Allowed", icon: Check, style: "text-good" },
  hours: { label: "At some hours", icon: Clock, style: "text-waiting" },
  customers: { label: "For some customers", icon: Users, style: "text-waiting" },
  limit: { label: "Up to a limit", icon: Gauge, style: "text-waiting" },
  never: { label: "Refused", icon: Minus, style: "text-muted" },
};
type Mark = keyof typeof MARKS;

function marksOf(rules: Rule[]): Mark[] {
  if (rules.length === 0) return ["never"];
  if (rules.some((rule) => conditionsOf(rule).length === 0)) return ["always"];
  return (["hours", "customers", "limit"] as const).filter((condition) =>
    rules.some((rule) => rule[condition]),
  );
}

export function Matrix({ view: { rules, actions, named } }: { view: PermissionsView }) {
  const everyone = [...new Set([...Object.keys(GROUPS), ...rules.flatMap((rule) => rule.who)])];
  // A single key or connector also has what its kind has.
  const rulesFor = (who: string, action: string) =>
    rules.filter(
      (rule) => rule.actions.includes(action) && rule.who.some((one) => `${who}:`.startsWith(`${one}:`)),
    );

  return (
    <Section title="Who may do what" aside="By whoever started the run. What no rule allows is refused.">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be within the keyboard's reach. */}
      <section aria-label="Matrix" tabIndex={0} className="relative overflow-x-auto rounded-lg border">
        <table className="w-full">
          <thead>
            <tr className="text-muted text-xs *:px-3 *:py-2 *:font-medium">
              <th scope="col" className="sticky left-0 bg-surface text-left">
                Action
              </th>
              {everyone.map((who) => (
                <th key={who} scope="col" className="max-w-28 break-words px-1.5!">
                  {whoName(who, named)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {Object.entries(actions).map(([action, { risk }]) => (
              <tr key={action} className="border-t *:py-1.5">
                <th
                  scope="row"
                  className="sticky left-0 bg-surface pl-3 text-left font-medium xl:whitespace-nowrap"
                >
                  {toolName(action)} {risk === "money" && <Badge className="ml-1">Money</Badge>}
                </th>
                {everyone.map((who) => (
                  <Cell key={who} rules={rulesFor(who, action)} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <ul aria-hidden className="mt-2 flex flex-wrap gap-x-4 gap-y-1 text-muted text-xs">
        {Object.values(MARKS).map(({ label, icon: Icon, style }) => (
          <li key={label} className="flex items-center gap-1.5">
            <Icon className={style} />
            {label}
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Cell({ rules }: { rules: Rule[] }) {
  const marks = marksOf(rules).map((mark) => MARKS[mark]);
  const reasons = rules.map((rule) => [rule.name, ...conditionsOf(rule)].join(", "));
  return (
    <td title={reasons.join("\n") || undefined}>
      <span className="flex justify-center gap-1.5">
        {marks.map(({ label, icon: Icon, style }) => (
          <Icon key={label} className={style} />
        ))}
      </span>
      <span className="sr-only">{marks.map(({ label }) => label).join(", ")}</span>
    </td>
  );
}
