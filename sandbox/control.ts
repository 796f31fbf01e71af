import { Hono } from "hono";
import { presentWrite } from "./api";
import type { Books } from "./books";
import { Arrival, receiveGoods } from "./changes/arrival";
import { CustomOrder, placeCustomOrder } from "./custom-order";
import { exportStore } from "./export-store";
import { FaultSetting, type FaultSwitch, ScriptedFault } from "./faults";
import { presentOrder } from "./order";
import { changeRefund, type EventListener, RefundChange } from "./refund-events";
import { parseBody } from "./refusal";
import { statementCsv } from "./statement";

/** What no real shop offers: its books laid open, and its faults on a switch. */
export function controlRoutes(books: Books, faults: FaultSwitch, listener: EventListener | undefined) {
  const control = new Hono();

  control.get("/_books", (context) => {
    const refunds = books.paidOut.map(({ id, order_id, amount, currency }) => ({
      id,
      order_id,
      amount,
      currency,
    }));
    return context.json({ refunds });
  });

  control.get("/_statement.csv", (context) => {
    return context.body(statementCsv(books.paidOut), 200, { "Content-Type": "text/csv; charset=utf-8" });
  });

  control.get("/_messages", (context) => context.json({ messages: books.messages }));

  control.get("/_orders", (context) => {
    const orders = [...books.orders.values()].map(presentOrder);
    return context.json({ orders, featured: books.opening.featured });
  });

  control.post("/_orders", async (context) => {
    const order = placeCustomOrder(books, await parseBody(CustomOrder, context));
    return context.json({ order: presentOrder(order) }, 201);
  });

  control.post("/_refunds/:id", async (context) => {
    return context.json(
      await changeRefund(books, listener, context.req.param("id"), await parseBody(RefundChange, context)),
    );
  });

  control.post("/_arrivals", async (context) => {
    return context.json(await receiveGoods(books, listener, await parseBody(Arrival, context)));
  });

  control.get("/_store", (context) => context.json(exportStore(books)));

  control.get("/_writes", (context) => context.json({ writes: books.writes.map(presentWrite) }));

  control.post("/_reset", (context) => {
    books.record({ type: "reset" });
    faults.replace(FaultSetting.parse({}));
    return context.json({ reset: true });
  });

  control.get("/_faults", (context) => context.json(faults.setting));

  control.put("/_faults", async (context) => {
    faults.replace(await parseBody(FaultSetting, context));
    return context.json(faults.setting);
  });

  control.post("/_faults/next", async (context) => {
    const fault = await parseBody(ScriptedFault, context);
    faults.schedule(fault);
    return context.json(fault);
  });

  return control;
}
