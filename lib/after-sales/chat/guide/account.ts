import { ok, type Result } from "@/lib/core/failure";
import { formatMoney } from "@/lib/core/money";
import { type Address, type CustomerAccount, formatAddress } from "../../account";
import { readAccount } from "../../actions";
import { readAddressLabel } from "../../intent/details";
import { optionNamedIn } from "../../intent/options";
import type { Order } from "../../order";
import { GUIDE_WORDING } from "../../wording/guide";
import type { OpenTurn } from "../turn-context";
import type { Wish } from "../wish";
import { ask, type NextStep, ready } from "./next-step";

// The wishes that are answered from the customer's saved addresses and payment methods.

/** A shop that cannot say what is saved can still take a typed address. */
async function savedBy({ step }: OpenTurn): Promise<Result<CustomerAccount | null>> {
  return (await step.offers("get_account")) ? readAccount(step) : ok(null);
}

/** Without an order, it is the default address. */
export async function nextForAddress(turn: OpenTurn, wish: Wish, order?: Order): Promise<NextStep> {
  const moveTo = (address: Address) =>
    ready(
      order
        ? { action: "change_address", order_id: order.id, address }
        : { action: "change_default_address", address },
    );
  if (wish.address) return moveTo(wish.address);
  const account = await savedBy(turn);
  if (account.kind === "failed") return account;

  const words = GUIDE_WORDING[turn.locale];
  const { saved_addresses = [], default_address } = account.value ?? {};
  const current = order ? order.address : default_address;
  const usual = default_address ? [{ label: words.defaultAddress, address: default_address }] : [];
  const saved = [...saved_addresses, ...usual]
    .map((entry) => ({ ...entry, text: formatAddress(entry.address) }))
    .filter(({ text }, index, all) => all.findIndex((other) => other.text === text) === index)
    .filter(({ text }) => !current || text !== formatAddress(current));

  const place = readAddressLabel(wish.words);
  const [meant, ...more] = saved.filter(({ label }) => place && readAddressLabel(label) === place);
  if (meant && more.length === 0) return moveTo(meant.address);
  const text = order ? words.whichAddress(order.id) : words.whichDefaultAddress;
  return ask(text, { type: "address", saved, country: (current ?? default_address)?.country ?? "" });
}

export async function nextForPayment(turn: OpenTurn, wish: Wish, order: Order): Promise<NextStep> {
  const payWith = (payment_method_id: string) =>
    ready({ action: "change_payment", order_id: order.id, payment_method_id });
  if (wish.method_id) return payWith(wish.method_id);
  const methods = await otherMethods(turn, order);
  if (methods.kind === "failed") return methods;
  const meant = optionNamedIn(wish.words, methods.value, ({ name }) => name);
  if (meant) return payWith(meant.id);
  return askForMethod(turn, order, GUIDE_WORDING[turn.locale].whichMethod(order.id));
}

export async function askForMethod(turn: OpenTurn, order: Order, text: string): Promise<NextStep> {
  const methods = await otherMethods(turn, order);
  if (methods.kind === "failed") return methods;
  if (methods.value.length === 0) return ask(GUIDE_WORDING[turn.locale].noOtherMethod);
  return ask(text, { type: "methods", methods: methods.value.map(({ id, label }) => ({ id, label })) });
}

async function otherMethods(turn: OpenTurn, order: Order) {
  const account = await savedBy(turn);
  if (account.kind === "failed") return account;
  const { payment_methods = [], currency = order.currency } = account.value ?? {};
  const { balance: withBalance } = GUIDE_WORDING[turn.locale];
  const others = payment_methods.filter(({ id }) => id !== order.payments.at(-1)?.method_id);
  return ok(
    others.map(({ id, label, balance }) => ({
      id,
      name: label,
      label: balance === undefined ? label : withBalance(label, formatMoney(balance, currency)),
    })),
  );
}
