import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { classes } from "./classes";

export const TONES = {
  neutral: { text: "text-muted", fill: "bg-pressed" },
  accent: { text: "text-accent", fill: "bg-accent-soft" },
  good: { text: "text-good", fill: "bg-good-soft" },
  waiting: { text: "text-waiting", fill: "bg-waiting-soft" },
  doubt: { text: "text-doubt", fill: "bg-doubt-soft" },
  bad: { text: "text-bad", fill: "bg-bad-soft" },
};
export type Tone = keyof typeof TONES;

type Props = { tone?: Tone; icon?: LucideIcon; className?: string; children: ReactNode };

export function Badge({ tone = "neutral", icon: Icon, className, children }: Props) {
  return (
    <span
      className={classes(
        "inline-flex h-5.5 shrink-0 items-center gap-1 whitespace-nowrap rounded-md px-1.5 font-medium text-xs tabular-nums",
        TONES[tone].text,
        TONES[tone].fill,
        className,
      )}
    >
      {Icon && <Icon className="size-3.5" />}
      {children}
    </span>
  );
}
