import type { Checklist } from "@/lib/services/set-up/checklist";
import { runLook } from "../runs/run-look";
import { Amount } from "../ui/amount";
import { TextLink } from "../ui/link";
import { Status } from "../ui/status";
import { RefundForm } from "./refund-form";
import { Findings } from "./step";

export function FirstRefund({ step: { findings, run, mayStart } }: { step: Checklist["steps"]["refund"] }) {
  return (
    <>
      {run && (
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5 rounded-md border bg-canvas px-3 py-2">
          <span className="wrap-anywhere min-w-0 flex-auto">
            <TextLink href={`/runs/${run.id}`}>{run.order ? `Order ${run.order}` : "The run"}</TextLink>
            <span className="ml-2 text-muted">{run.customerName ?? run.customerId}</span>
          </span>
          {run.money && <Amount money={run.money} className="font-medium" />}
          <Status look={runLook(run)} />
        </div>
      )}
      <Findings findings={findings} />
      {mayStart && <RefundForm key={run?.id} previous={run?.id ?? null} />}
    </>
  );
}
