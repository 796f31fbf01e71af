import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { TONES, type Tone } from "./badge";
import { classes } from "./classes";

type Props = { tone: Tone; icon: LucideIcon; title: ReactNode; children?: ReactNode };

/** The one thing on a screen that should be read first. */
export function Notice({ tone, icon: Icon, title, children }: Props) {
  return (
    <div
      className={classes(
        "flex gap-2.5 rounded-lg px-3.5 py-3",
        tone === "neutral" ? "bg-hover" : TONES[tone].fill,
      )}
    >
      <Icon className={classes("mt-0.5", TONES[tone].text)} />
      <div className="wrap-anywhere min-w-0 flex-1 space-y-1">
        <p className="font-medium">{title}</p>
        {children}
      </div>
    </div>
  );
}
