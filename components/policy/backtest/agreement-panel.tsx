"use client";

import { useQuery } from "@tanstack/react-query";
import type { Agreement } from "@/lib/services/backtest/agreement";
import { CHART_COLOURS, Swatch } from "../../ui/bar-chart";
import { Button } from "../../ui/button";
import { counted } from "../../ui/counted";
import { Problem } from "../../ui/field";
import { Section } from "../../ui/section";
import { useView } from "../../ui/use-view";
import { Disagreements } from "./disagreements";
import { agreementQuery } from "./queries";
import { share } from "./words";

const TITLE = "Agreement in shadow mode";

const GROUPS = { all: "All proposals", automatic: "Those the policy would have paid by itself" };
type Group = keyof typeof GROUPS;

const PARTS = [
  { verdict: "approved", label: "approved", colour: "teal" },
  { verdict: "edited", label: "edited", colour: "amber" },
  { verdict: "rejected", label: "rejected", colour: "rose" },
] as const;

/** It shows nothing where shadow mode is off, and has not been used lately. */
export function AgreementPanel() {
  const { params } = useView();
  const { data: agreement, error } = useQuery(agreementQuery);
  if (!agreement) return <Problem>{error && `${TITLE} could not be loaded. ${error.message}`}</Problem>;
  const { shadow, all, days, isCut } = agreement;
  const proposals = Object.values(all).reduce((total, count) => total + count);
  if (proposals === 0 && !shadow) return null;

  const period = isCut ? `The latest ${counted(proposals, "proposal")}` : `Last ${days} days`;
  const open = params.disagreed === "all" || params.disagreed === "automatic" ? params.disagreed : null;
  return (
    <Section title={TITLE} aside={shadow ? period : `${period}. Shadow mode is now off`}>
      {proposals === 0 ? (
        <p className="text-muted">
          The agent proposes, and people decide. Once they have, this shows how often they agreed with it.
        </p>
      ) : (
        <div className="@container space-y-4">
          <div className="grid @lg:grid-cols-2 gap-2">
            <Card group="all" counts={all} isOpen={open === "all"} />
            <Card group="automatic" counts={agreement.automatic} isOpen={open === "automatic"} />
          </div>
          {open && <Disagreements key={open} among={open} />}
        </div>
      )}
    </Section>
  );
}

function Card({ group, counts, isOpen }: { group: Group; counts: Agreement["all"]; isOpen: boolean }) {
  const { replace } = useView();
  const disagreed = counts.edited + counts.rejected;
  const decided = counts.approved + disagreed;
  const left = [
    counts.waiting > 0 && `${counts.waiting.toLocaleString("en")} still waiting`,
    counts.undecided > 0 && `${counts.undecided.toLocaleString("en")} expired or withdrawn`,
  ].filter(Boolean);
  return (
    <article aria-label={GROUPS[group]} className="flex flex-col gap-2.5 rounded-lg border px-3.5 py-3">
      <div>
        <h3 className="text-muted text-xs">{GROUPS[group]}</h3>
        <p className="mt-0.5 text-muted">
          <strong className="mr-1 font-semibold text-2xl text-ink tabular-nums">
            {decided > 0 ? share(counts.approved, decided) : "—"}
          </strong>{" "}
          {decided > 0 ? `agreed, of ${decided.toLocaleString("en")} decided` : "none decided yet"}
        </p>
      </div>
      <div className="flex h-1.5 gap-px overflow-hidden rounded-full bg-pressed">
        {PARTS.filter(({ verdict }) => counts[verdict] > 0).map(({ verdict, colour }) => (
          <span
            key={verdict}
            className={`min-w-1 ${CHART_COLOURS[colour]}`}
            style={{ flexGrow: counts[verdict] }}
          />
        ))}
      </div>
      <ul className="flex flex-wrap gap-x-3 gap-y-1 text-xs tabular-nums">
        {PARTS.map(({ verdict, label, colour }) => (
          <li key={verdict} className="flex items-center gap-1.5">
            <Swatch colour={colour} />
            {counts[verdict].toLocaleString("en")} {label}
          </li>
        ))}
      </ul>
      {left.length > 0 && <p className="text-muted text-xs">Not counted: {left.join(", ")}</p>}
      {disagreed > 0 && (
        <Button
          size="small"
          className="mt-auto self-start"
          aria-expanded={isOpen}
          onClick={() => replace({ disagreed: isOpen ? undefined : group, before: undefined })}
        >
          {isOpen ? "Hide" : "Show"} {counted(disagreed, "disagreement")}
        </Button>
      )}
    </article>
  );
}
