import {
  ArrowRight,
  Check,
  CircleQuestionMark,
  Clock,
  type LucideIcon,
  Minus,
  TriangleAlert,
} from "lucide-react";
import { type ReactNode, useId } from "react";
import type { Finding, StepState } from "@/lib/services/set-up/finding";
import { Badge, TONES, type Tone } from "../ui/badge";
import { Button } from "../ui/button";
import { classes } from "../ui/classes";
import { Link, TextLink } from "../ui/link";

/** A step with no icon shows its number. */
const LOOKS: Record<StepState, { label: string; tone: Tone; icon?: LucideIcon }> = {
  todo: { label: "To do", tone: "accent" },
  later: { label: "Not yet", tone: "neutral" },
  underway: { label: "Waiting", tone: "waiting", icon: Clock },
  problem: { label: "Needs attention", tone: "bad", icon: TriangleAlert },
  untold: { label: "Cannot be verified", tone: "waiting", icon: CircleQuestionMark },
  unneeded: { label: "Not needed", tone: "neutral", icon: Minus },
  done: { label: "Done", tone: "good", icon: Check },
};

type Props = {
  number: number;
  title: string;
  purpose: string;
  state: StepState;
  optional?: boolean;
  children: ReactNode;
};

export function Step({ number, title, purpose, state, optional, children }: Props) {
  const id = useId();
  const { label, tone, icon: Icon } = LOOKS[state];
  return (
    <li aria-labelledby={id} className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 p-4 md:gap-x-3.5 md:px-5">
      <span
        aria-hidden
        className={classes(
          "grid size-6 place-items-center rounded-full font-semibold text-xs tabular-nums",
          TONES[tone].text,
          TONES[tone].fill,
        )}
      >
        {Icon ? <Icon className="size-3.5" /> : number}
      </span>
      <div className="flex items-start justify-between gap-3">
        <div className="flex min-h-6 flex-wrap items-baseline gap-x-2 pt-0.5">
          <h2 id={id} className="font-semibold">
            {title}
          </h2>
          {optional && <span className="text-muted text-xs">Optional</span>}
        </div>
        <span role="status" className="flex">
          <span className="sr-only">{title}: </span>
          <Badge tone={tone}>{label}</Badge>
        </span>
      </div>
      <div className="col-start-2 mt-1 space-y-3">
        {state !== "done" && <p className="text-pretty text-muted">{purpose}</p>}
        {children}
      </div>
    </li>
  );
}

/** What a step has seen, and where to go about it. What is done gets a quiet link, and what is not a button. */
export function FindingLine({ finding, children }: { finding: Finding; children?: ReactNode }) {
  const { state, text, next = [] } = finding;
  const isQuiet = state === "done" || state === "later" || state === "unneeded";
  return (
    <div className="space-y-2.5">
      <p
        className={classes(
          "wrap-anywhere text-pretty",
          state === "problem" && "text-bad",
          isQuiet && "text-muted",
        )}
      >
        {text}
        {isQuiet &&
          next.map(({ label, href }) => (
            <TextLink key={href} href={href} className="ml-1.5">
              {label}
            </TextLink>
          ))}
      </p>
      {children}
      {!isQuiet && next.length > 0 && (
        <div className="flex flex-wrap gap-2">
          {next.map(({ label, href }) => (
            <Button key={href} asChild size="small" className="max-w-full">
              <Link href={href}>
                <span className="truncate">{label}</span>
                <ArrowRight className="size-3.5 text-muted" />
              </Link>
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}

export function Findings({ findings }: { findings: Finding[] }) {
  return findings.map((finding) => (
    <FindingLine key={finding.next?.[0]?.href ?? finding.text} finding={finding} />
  ));
}
