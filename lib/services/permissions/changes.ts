import type { Rule } from "@/lib/core/permissions-document";

export type Change = { kind: "Added" | "Changed" | "Removed"; rule: Rule };

/** Rules are matched by name. Both lists have been through the schema, which puts their fields in one order. */
export function changesBetween(before: Rule[], after: Rule[]): Change[] {
  const written = after.flatMap((rule): Change[] => {
    const earlier = before.find(({ name }) => name === rule.name);
    if (!earlier) return [{ kind: "Added", rule }];
    return JSON.stringify(earlier) === JSON.stringify(rule) ? [] : [{ kind: "Changed", rule }];
  });
  const removed = before.filter((rule) => !after.some(({ name }) => name === rule.name));
  return [...written, ...removed.map((rule): Change => ({ kind: "Removed", rule }))];
}
