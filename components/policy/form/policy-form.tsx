import type { ReactNode } from "react";
import { deadlinesOf, HOUR_MS } from "@/lib/after-sales/policy/document";
import { SECTIONS } from "@/lib/services/policy/sentences";
import type { PolicyView } from "@/lib/services/policy/view";
import { Tick } from "../../ui/field";
import { Section } from "../../ui/section";
import { Amounts } from "./amounts";
import { Approvers } from "./approvers";
import { type Editing, Figure, Sentence } from "./blanks";
import { Eligibility } from "./eligibility";
import { Automatic } from "./limits";

export function PolicyForm({ draft, approvers }: Editing & { approvers: PolicyView["approvers"] }) {
  const parts: Record<keyof typeof SECTIONS, ReactNode> = {
    shadow: <Shadow draft={draft} />,
    eligibility: <Eligibility draft={draft} />,
    amounts: <Amounts draft={draft} />,
    automatic: <Automatic draft={draft} />,
    people: <Approvers draft={draft} approvers={approvers} />,
    deadlines: <Deadlines draft={draft} />,
  };
  return (
    <fieldset aria-label="The policy" disabled={!draft.isReady} className="min-w-0 space-y-7">
      {Object.entries(SECTIONS).map(([section, title]) => (
        <Section key={section} title={title}>
          <div className="divide-y rounded-lg border">{parts[section as keyof typeof SECTIONS]}</div>
        </Section>
      ))}
    </fieldset>
  );
}

function Shadow({ draft: { typed, edit } }: Editing) {
  return (
    <div className="px-3.5 py-2.5">
      <Tick
        checked={typed.shadow}
        onChange={({ target }) => edit((next) => Object.assign(next, { shadow: target.checked }))}
      >
        People decide every request.{" "}
        <span className="text-muted">
          The agent only proposes, and this screen shows how often they agreed.
        </span>
      </Tick>
    </div>
  );
}

function Deadlines({ draft }: Editing) {
  const { remindAfterMs, escalateAfterMs } = deadlinesOf(draft.document ?? draft.base.document);
  const inHours = (ms: number) => String(Number((ms / HOUR_MS).toFixed(1)));
  return (
    <Sentence
      draft={draft}
      paths={["remind_after_hours", "escalate_after_hours", "decide_within_hours"]}
      help="All three count from when people were asked. Left empty, the first two divide the time evenly."
    >
      Leads are reminded of a request after{" "}
      <Figure
        draft={draft}
        name="remind_after_hours"
        label="Hours until the reminder"
        placeholder={inHours(remindAfterMs)}
      />{" "}
      hours. It is escalated after{" "}
      <Figure
        draft={draft}
        name="escalate_after_hours"
        label="Hours until escalation"
        placeholder={inHours(escalateAfterMs)}
      />{" "}
      and expires after <Figure draft={draft} name="decide_within_hours" label="Hours until expiry" /> hours.
    </Sentence>
  );
}
