import type { CardOf } from "@/lib/after-sales/chat/messages";
import { Day } from "../day";
import { Rows } from "./rows";

export function Refunds({ card }: { card: CardOf<"refunds"> }) {
  const rows = card.refunds.map(({ label, at, value }) => ({
    label: (
      <>
        {label} · <Day at={at} />
      </>
    ),
    value,
  }));
  return (
    <div className="card section">
      <Rows rows={rows} kind="working" />
    </div>
  );
}
