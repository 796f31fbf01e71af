import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { MOST_UNITS } from "@/lib/after-sales/chat/own-message";
import type { OrderLine } from "@/lib/after-sales/order";
import { formatMoney } from "@/lib/core/money";
import type { CustomerOrder } from "@/lib/services/conversations/orders";
import { Input, Problem, Select, Tick } from "../../ui/field";
import { variantsQuery } from "../queries";

/** `swapsIn` is the conversation, where each chosen item needs a variant to take its place. */
type Props = { order: CustomerOrder; swapsIn?: string };

export function ItemFields({ order, swapsIn }: Props) {
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="font-medium">Items</legend>
      {order.lines.map((line) => (
        <Item key={line.id} line={line} currency={order.currency} swapsIn={swapsIn} />
      ))}
    </fieldset>
  );
}

type ItemProps = { line: OrderLine; currency: string };

function Item({ line, currency, swapsIn }: ItemProps & Pick<Props, "swapsIn">) {
  const [chosen, setChosen] = useState(false);
  return (
    <div>
      <Tick checked={chosen} onChange={({ target }) => setChosen(target.checked)}>
        {line.title}{" "}
        <span className="text-muted">
          {[line.variant, formatMoney(line.unit_price, currency)].filter(Boolean).join(" · ")}
        </span>
      </Tick>
      {chosen && (
        <div className="mt-1 ml-6.5 flex items-center gap-2">
          <Input
            name={`units:${line.id}`}
            type={line.quantity > 1 ? "number" : "hidden"}
            aria-label={line.quantity > 1 ? `Units of ${line.title}` : undefined}
            required
            min={1}
            max={Math.min(line.quantity, MOST_UNITS)}
            defaultValue={1}
            className="w-20!"
          />
          {line.quantity > 1 && <span className="shrink-0 text-muted">of {line.quantity}</span>}
          {swapsIn && <Swap line={line} currency={currency} conversationId={swapsIn} />}
        </div>
      )}
    </div>
  );
}

function Swap({ line, currency, conversationId }: ItemProps & { conversationId: string }) {
  const product = line.product_id;
  const query = useQuery({
    ...variantsQuery(conversationId, product ?? "", currency),
    enabled: Boolean(product),
  });
  if (!product) return <Problem>The shop does not say which product this is.</Problem>;
  if (!query.data && query.error) return <Problem>{query.error.message}</Problem>;
  const others = query.data?.filter(({ id }) => id !== (line.variant_id ?? line.id));
  return (
    <Select name={`swap:${line.id}`} aria-label={`Swap ${line.title} for`}>
      <option value="">{others ? "Swap for…" : "Loading…"}</option>
      {others?.map(({ id, title, price, available }) => (
        <option key={id} value={id} disabled={!available}>
          {title} · {available ? formatMoney(price, currency) : "sold out"}
        </option>
      ))}
    </Select>
  );
}
