import { formatMoney, type Money } from "@/lib/core/money";
import { classes } from "./classes";

export function Amount({ money, className }: { money: Money | null; className?: string }) {
  if (!money) return <Blank />;
  const text = formatMoney(money.amountMinor, money.currency);
  return <span className={classes("whitespace-nowrap tabular-nums", className)}>{text}</span>;
}

/** Stands where a value is not known. */
export function Blank() {
  return <span className="font-normal text-muted">—</span>;
}
