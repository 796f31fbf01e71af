import { CircleCheck, CircleDashed, Clock, Undo2 } from "lucide-react";
import { awaitsGoods } from "@/lib/after-sales/actions/names";
import type { RefundState } from "@/lib/services/runs/refund-state";
import type { RunRow } from "@/lib/services/runs/row";
import { type Look, RUN_STATUS } from "../ui/status";

const MONEY: Record<RefundState["money"], Look> = {
  paid: { label: "Refunded", tone: "good", icon: CircleCheck },
  partial: { label: "Partly refunded", tone: "doubt", icon: CircleDashed },
  pending: { label: "Refund pending", tone: "waiting", icon: Clock },
  reversed: { label: "Refund reversed", tone: "bad", icon: Undo2 },
};

type Run = Pick<RunRow, "status" | "refund"> & { workflow: string | { name: string } };

/** What became of the money comes first, so that trouble with a message never reads as a failed refund. */
export function runLook({ status, refund, workflow }: Run): Look {
  const name = typeof workflow === "string" ? workflow : workflow.name;
  if (status === "WAITING_INPUT" && awaitsGoods(name))
    return { ...RUN_STATUS[status], label: "Waiting for goods" };
  if (!refund) return RUN_STATUS[status];
  const look = MONEY[refund.money];
  if (!refund.notice) return look;
  const tone = look.tone === "good" ? "waiting" : look.tone;
  return { ...look, tone, label: `${look.label} · notification ${refund.notice}` };
}
