import type { ReactNode } from "react";
import { formatAddress } from "@/lib/after-sales/account";
import type { CustomerOrder } from "@/lib/services/conversations/orders";
import { Amount } from "../ui/amount";
import { Ago } from "../ui/time";

export function OrderCard({ order, children }: { order: CustomerOrder; children: ReactNode }) {
  const { currency, paidMinor, refundedMinor } = order;
  return (
    <li className="wrap-anywhere space-y-2 rounded-lg border bg-surface p-3">
      <div>
        <p className="flex justify-between gap-2 font-medium">
          {order.id}
          <Amount money={{ amountMinor: paidMinor, currency }} />
        </p>
        <p className="flex flex-wrap justify-between gap-x-2 text-muted text-xs">
          <span className="first-letter:uppercase">
            {order.status} · placed <Ago at={order.placedAt} />
          </span>
          {refundedMinor > 0 && (
            <span>
              <Amount money={{ amountMinor: refundedMinor, currency }} /> refunded
            </span>
          )}
        </p>
      </div>
      <ul className="space-y-0.5">
        {order.lines.map(({ id, title, variant, quantity }) => (
          <li key={id}>
            {quantity > 1 && `${quantity} × `}
            {title} <span className="text-muted">{variant}</span>
          </li>
        ))}
      </ul>
      {order.address && <p className="text-muted text-xs">{formatAddress(order.address)}</p>}
      {order.actions.length > 0 && children}
    </li>
  );
}
