import { Dialog } from "radix-ui";
import { useState } from "react";
import { decideTogether } from "@/app/(console)/approvals/actions";
import { REJECTION_PRESETS, type RejectionPreset } from "@/lib/after-sales/wording/rejection-presets";
import { sum } from "@/lib/core/money";
import type { BulkResult } from "@/lib/services/approvals/bulk";
import type { ApprovalRow } from "@/lib/services/approvals/list";
import { useAnswer } from "../live/use-answer";
import { Amount } from "../ui/amount";
import { counted } from "../ui/counted";
import { DeliberateButton } from "../ui/deliberate-button";
import { DialogFrame } from "../ui/dialog-frame";
import { Problem } from "../ui/field";
import { APPROVAL_STATUS, type Look, Status } from "../ui/status";
import { customerOf } from "./describe";
import { Presets } from "./presets";
import { useSeen } from "./use-seen";

export type Batch = { kind: "approve" | "reject"; rows: ApprovalRow[] };

const WORDS = {
  approve: {
    verb: "Approve",
    look: APPROVAL_STATUS.APPROVED,
    effect: "Each goes ahead with no further approval.",
  },
  reject: {
    verb: "Reject",
    look: APPROVAL_STATUS.REJECTED,
    effect: "Each customer is told why, in their language.",
  },
};

type Props = { batch: Batch; onDecided(): void; onClose(): void };

/** Lists what is about to be decided together, and afterwards what came of each. */
export function BulkDialog({ batch: { kind, rows }, onDecided, onClose }: Props) {
  const [preset, setPreset] = useState<RejectionPreset>();
  const [results, setResults] = useState<BulkResult[]>();
  const { seen, watch } = useSeen();
  const { send, busy, problem } = useAnswer(decideTogether, (answers) => {
    setResults(answers);
    onDecided();
  });

  const { verb, look, effect } = WORDS[kind];
  const refusalOf = (row: ApprovalRow) => results?.find(({ approvalId }) => approvalId === row.id)?.refusal;
  const [refused, taken] = [rows.filter(refusalOf), rows.filter((row) => !refusalOf(row))];
  const isSending = busy && !results;
  const requests = rows.map(({ id, argumentHash }) => ({ approvalId: id, argumentHash }));
  const ending = refused.length > 0 ? "What was refused comes first, with the reason." : "None was refused.";

  return (
    <Dialog.Root open onOpenChange={() => isSending || onClose()}>
      <DialogFrame
        title={
          results
            ? `${look.label} ${taken.length} of ${rows.length}`
            : `${verb} ${counted(rows.length, "request")}?`
        }
        description={results ? ending : effect}
      >
        <div ref={watch} className="mt-4 space-y-4">
          <ul
            // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
            tabIndex={0}
            aria-label="Selected requests"
            className="max-h-[38dvh] divide-y overflow-y-auto rounded-lg border"
          >
            {[...refused, ...taken].map((row) => (
              <Item key={row.id} row={row} look={results && look} refusal={refusalOf(row)} />
            ))}
          </ul>
          <Totals rows={taken} />
          {kind === "reject" && !results && <Reason preset={preset} onChoose={setPreset} />}
          <Problem>{problem}</Problem>
          <div className="flex justify-end gap-2">
            {!results && (
              <DeliberateButton variant="quiet" busy={isSending} onPress={onClose}>
                Go back
              </DeliberateButton>
            )}
            <DeliberateButton
              variant={results ? "secondary" : kind === "approve" ? "primary" : "destructive"}
              busy={!seen || isSending || (kind === "reject" && !preset)}
              onPress={() =>
                results
                  ? onClose()
                  : send({ requests, verdict: preset ? { kind: "reject", preset } : { kind } })
              }
            >
              {results ? "Close" : `${verb} ${counted(rows.length, "request")}`}
            </DeliberateButton>
          </div>
        </div>
      </DialogFrame>
    </Dialog.Root>
  );
}

function Item({ row, look, refusal }: { row: ApprovalRow; look?: Look; refusal?: string | null }) {
  return (
    <li className="px-3 py-2">
      <div className="flex items-center gap-3">
        <span className="mr-auto truncate">
          <span className="text-muted">{row.order}</span> {customerOf(row)}
        </span>
        {look && !refusal && <Status look={look} />}
        <Amount money={row.money} />
      </div>
      {refusal && <p className="mt-0.5 text-bad">{refusal}</p>}
    </li>
  );
}

/** One for each currency, as amounts in two are never added. */
function Totals({ rows }: { rows: ApprovalRow[] }) {
  const byCurrency = Map.groupBy(
    rows.flatMap(({ money }) => money ?? []),
    ({ currency }) => currency,
  );
  return (
    <dl className="space-y-1 px-3.25 font-semibold empty:hidden">
      {[...byCurrency].map(([currency, amounts]) => (
        <div key={currency} className="flex justify-between gap-4">
          <dt>Total{byCurrency.size > 1 && ` in ${currency}`}</dt>
          <dd>
            <Amount money={{ currency, amountMinor: sum(amounts.map(({ amountMinor }) => amountMinor)) }} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** Only presets, because one's own words would be in one language. */
function Reason({ preset, onChoose }: { preset?: RejectionPreset; onChoose(preset: RejectionPreset): void }) {
  return (
    <div className="space-y-2.5">
      <p className="font-medium">Choose the reason that they will read</p>
      <Presets chosen={preset} onChoose={onChoose} />
      {preset && (
        <div className="space-y-1 rounded-lg bg-hover px-3.5 py-2.5">
          <p>{REJECTION_PRESETS[preset].en}</p>
          <p lang="zh">{REJECTION_PRESETS[preset].zh}</p>
        </div>
      )}
    </div>
  );
}
