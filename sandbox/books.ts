import type { Journal } from "./journal";
import type { Order, Refund } from "./order";
import type { Customer, Store } from "./store";

export type Message = {
  id: string;
  customer_id: string;
  subject: string;
  text: string;
  reference: string;
  created_at: string;
};

export type Idempotency = { key: string; bodyHash: string };

/** A change made through the API. Its key is on the same line, so a crash keeps both or neither. */
export type Write = { idempotency?: Idempotency } & (
  | { type: "refund"; refund: Refund; reason: string }
  | { type: "message"; message: Message }
);

export type Entry =
  | Write
  | { type: "opening"; store: Store }
  | { type: "order"; order: Order; customer: Customer }
  | ({ type: "refund_status"; id: string } & Pick<Refund, "status" | "status_reason">);

const FIRST_ORDER_NUMBER = 20_001;

/** The shop's state: the journal's entries, applied in order. Nothing may be told of it before `durable`. */
export class Books {
  readonly customers = new Map<string, Customer>();
  readonly orders = new Map<string, Order>();
  readonly refunds = new Map<string, Refund>();
  private readonly made: Refund[] = [];
  readonly messages: Message[] = [];
  private readonly ordersByCustomer = new Map<string, Order[]>();
  private readonly messagesByCustomer = new Map<string, Message[]>();
  private readonly writesByKey = new Map<string, Write>();
  private orderNumber = FIRST_ORDER_NUMBER;

  constructor(
    private readonly journal: Journal<Entry>,
    readonly opening: Store,
    history: Entry[],
  ) {
    for (const entry of history) this.apply(entry);
  }

  record(entry: Entry): void {
    this.journal.append(entry);
    this.apply(entry);
  }

  durable(): Promise<void> {
    return this.journal.durable();
  }

  close(): Promise<void> {
    return this.journal.close();
  }

  /** The refunds paid since the shop opened, without those that its orders came with, or that came back. */
  get paidOut(): Refund[] {
    return this.made.filter((refund) => refund.status !== "failed");
  }

  /** Newest first. */
  ordersOf(customerId: string): Order[] {
    const orders = this.ordersByCustomer.get(customerId) ?? [];
    return orders.toReversed().sort((a, b) => b.placed_at.localeCompare(a.placed_at));
  }

  /** Oldest first. */
  messagesTo(customerId: string): Message[] {
    return this.messagesByCustomer.get(customerId) ?? [];
  }

  writeWithKey(type: Write["type"], key: string): Write | undefined {
    return this.writesByKey.get(`${type}:${key}`);
  }

  nextOrderId(): string {
    while (this.orders.has(`#${this.orderNumber}`)) this.orderNumber += 1;
    return `#${this.orderNumber}`;
  }

  private apply(entry: Entry) {
    switch (entry.type) {
      case "opening":
        for (const customer of entry.store.customers) this.customers.set(customer.id, customer);
        for (const order of entry.store.orders) this.addOrder(order);
        return;
      case "order":
        this.customers.set(entry.customer.id, entry.customer);
        this.addOrder(entry.order);
        return;
      case "refund_status":
        Object.assign(this.refunds.get(entry.id) ?? {}, {
          status: entry.status,
          status_reason: entry.status_reason,
        });
        return;
      case "refund":
        this.orders.get(entry.refund.order_id)?.refunds.push(entry.refund);
        this.refunds.set(entry.refund.id, entry.refund);
        this.made.push(entry.refund);
        break;
      case "message":
        this.messages.push(entry.message);
        addTo(this.messagesByCustomer, entry.message.customer_id, entry.message);
        break;
    }
    if (entry.idempotency) this.writesByKey.set(`${entry.type}:${entry.idempotency.key}`, entry);
  }

  private addOrder(order: Order) {
    this.orders.set(order.id, order);
    addTo(this.ordersByCustomer, order.customer.id, order);
    for (const refund of order.refunds) this.refunds.set(refund.id, refund);
  }
}

function addTo<Value>(groups: Map<string, Value[]>, key: string, value: Value) {
  const group = groups.get(key) ?? [];
  group.push(value);
  groups.set(key, group);
}
