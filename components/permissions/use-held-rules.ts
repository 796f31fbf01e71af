import { useState } from "react";
import type { Rule } from "@/lib/core/permissions-document";

/** Keeps the list still while a dialog is open, which would vanish with a rule that someone else removed. */
export function useHeldRules(current: Rule[]) {
  const [held, setHeld] = useState<Rule[] | null>(null);
  return { rules: held ?? current, hold: (open: boolean) => setHeld(open ? current : null) };
}
