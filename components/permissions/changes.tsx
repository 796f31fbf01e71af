import type { Rule } from "@/lib/core/permissions-document";
import { changesBetween } from "@/lib/services/permissions/changes";
import { describeRule } from "./words";

type Props = { before: Rule[]; after: Rule[]; named: Record<string, string> };

export function Changes({ before, after, named }: Props) {
  return (
    <ul className="wrap-anywhere space-y-1.5">
      {changesBetween(before, after).map(({ kind, rule }) => (
        <li key={rule.name}>
          <span className="font-medium">
            {kind} “{rule.name}”:
          </span>{" "}
          {describeRule(rule, named)}
        </li>
      ))}
    </ul>
  );
}
