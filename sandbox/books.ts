import type { Change } from "./changes/change";
import type { Journal } from "./journal";
import { historyOf, methodOf, type Order, type Refund } from "./order";
import { Refusal } from "./refusal";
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
  | { type: "change"; change: Change; customer: Customer; order?: Order }
);

export type Entry =
  | Write
  | { type: "opening"; store: Store }
  | { type: "reset" }
  | { type: "arrival"; order: Order; customer: Customer }
  | { type: "order"; order: Order; customer: Customer }
  | ({ type: "refund_status"; id: string } & Pick<Refund, "status" | "status_reason">);

const FIRST_ORDER_NUMBER = 20_001;

export const STORE_CREDIT = "store_credit";

/** The shop's state: the journal's entries, applied in order. Nothing may be told of it before `durable`. */
export class Books {
  readonly customers = new Map<string, Customer>();
  readonly orders = new Map<string, Order>();
  readonly refunds = new Map<string, Refund>();
  private readonly made: Refund[] = [];
  readonly messages: Message[] = [];
  readonly changes: Change[] = [];
  /** Every write that the API has carried out, oldest first. */
  readonly writes: Write[] = [];
  private readonly ordersByCustomer = new Map<string, string[]>();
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

  order(id: string): Order {
    const order = this.orders.get(id);
    if (!order) throw new Refusal(404, "order_not_found", "There is no such order.");
    return order;
  }

  customer(id: string): Customer {
    const customer = this.customers.get(id);
    if (!customer) throw new Refusal(404, "customer_not_found", "There is no such customer.");
    return customer;
  }

  /** Newest first. */
  ordersOf(customerId: string): Order[] {
    const orders = (this.ordersByCustomer.get(customerId) ?? []).map((id) => this.order(id));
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
      case "reset":
        this.open();
        return;
      case "arrival":
        this.replace(entry.customer, entry.order);
        return;
      case "order":
        this.customers.set(entry.customer.id, entry.customer);
        this.addOrder(entry.order);
        return;
      case "refund_status":
        this.settle(entry);
        return;
      case "refund":
        this.addRefund(entry.refund);
        break;
      case "change":
        this.changes.push(entry.change);
        this.replace(entry.customer, entry.order);
        break;
      case "message":
        this.messages.push(entry.message);
        addTo(this.messagesByCustomer, entry.message.customer_id, entry.message);
        break;
    }
    this.writes.push(entry);
    if (entry.idempotency) this.writesByKey.set(`${entry.type}:${entry.idempotency.key}`, entry);
  }

  private open() {
    const { customers, orders, refunds, ordersByCustomer, messagesByCustomer, writesByKey } = this;
    for (const map of [customers, orders, refunds, ordersByCustomer, messagesByCustomer, writesByKey])
      map.clear();
    for (const list of [this.made, this.messages, this.changes, this.writes]) list.length = 0;
    const store = structuredClone({ customers: this.opening.customers, orders: this.opening.orders });
    for (const customer of store.customers) customers.set(customer.id, customer);
    for (const order of store.orders) this.addOrder(order);
  }

  /** An order keeps its own refunds, which are settled in place. */
  private replace(customer: Customer, order?: Order) {
    this.customers.set(customer.id, customer);
    if (order) this.orders.set(order.id, { ...order, refunds: this.order(order.id).refunds });
  }

  private addRefund(refund: Refund) {
    const order = this.order(refund.order_id);
    const row = { amount: refund.amount, methodId: this.credit(refund, refund.amount), refundId: refund.id };
    order.backOffice.history = [...historyOf(order), { type: "refund", ...row }];
    order.refunds.push(refund);
    this.refunds.set(refund.id, refund);
    this.made.push(refund);
  }

  private settle({ id, status, status_reason }: Extract<Entry, { type: "refund_status" }>) {
    const refund = this.refunds.get(id);
    if (!refund) return;
    const standing = Number(status !== "failed") - Number(refund.status !== "failed");
    this.credit(refund, standing * refund.amount);
    Object.assign(refund, { status, status_reason });
  }

  /** Returns the method that a refund goes to, whose balance it raises if it has one. Store credit is such a method. */
  private credit(refund: Refund, amount: number): string {
    const order = this.order(refund.order_id);
    const methods = this.customer(order.customer.id).payment_methods;
    const methodId = refund.destination ?? methodOf(order, refund.payment_id);
    if (methodId === STORE_CREDIT && !methods.some(({ id }) => id === STORE_CREDIT))
      methods.push({ id: STORE_CREDIT, source: "gift_card", label: "Store credit", balance: 0 });
    const method = methods.find(({ id }) => id === methodId);
    if (method?.balance !== undefined) method.balance += amount;
    return methodId;
  }

  private addOrder(order: Order) {
    this.orders.set(order.id, order);
    addTo(this.ordersByCustomer, order.customer.id, order.id);
    for (const refund of order.refunds) this.refunds.set(refund.id, refund);
  }
}

function addTo<Value>(groups: Map<string, Value[]>, key: string, value: Value) {
  const group = groups.get(key) ?? [];
  group.push(value);
  groups.set(key, group);
}
