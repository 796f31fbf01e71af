import {
  ArrowLeftFromLine,
  ArrowRightToLine,
  Check,
  Copy,
  EqualNot,
  type LucideIcon,
  Minus,
} from "lucide-react";
import type { Verdict } from "@/lib/after-sales/statements/verdicts";
import type { Tone } from "../ui/badge";

export const VERDICT_LOOKS: Record<Verdict, { tone: Tone; icon: LucideIcon; meaning?: string }> = {
  matched: { tone: "good", icon: Check },
  only_ours: {
    tone: "doubt",
    icon: ArrowLeftFromLine,
    meaning: "We have it as paid, and the statement does not list it.",
  },
  only_theirs: { tone: "waiting", icon: ArrowRightToLine, meaning: "It was made outside Countersign." },
  amount_differs: { tone: "bad", icon: EqualNot },
  duplicate: { tone: "bad", icon: Copy },
  set_aside: { tone: "neutral", icon: Minus },
};
