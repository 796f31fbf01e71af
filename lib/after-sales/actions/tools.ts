import { z } from "zod";
import { failed, ok, type Result } from "@/lib/core/failure";
import type { ActionTool, Caller, Plan, Reservation } from "@/lib/core/tool";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import type { Engine } from "@/lib/runtime/engine";
import { readHoldings } from "@/lib/runtime/ledger";
import { counterOf, readBalance } from "../balance";
import { itemise } from "../books/itemise";
import { setAside } from "../set-aside";
import { withPremises } from "../tools/premises";
import type { Providers } from "../tools/providers";
import { planRefund, refundTool, turnToWrite } from "../tools/refund-tool";
import { withQuotes } from "../tools/shop-quote";
import type { ToolEntry } from "../tools/shop-tools";
import { type Assessment, assess } from "./assess";
import { awaitsGoods, CHANGE_NAMES, type ChangeName, paysAtOnce } from "./names";
import { ChangeArguments, type ChangeRequest, REQUESTS } from "./request";
import { refundArgumentsOf, SHOP_OPERATIONS, shopArgumentsOf } from "./shop-arguments";
import { owedWithFees, payoutOf } from "./terms";
import { toolReader } from "./tool-reader";

/** The effect that changes the shop's record keeps the request, for its recheck. The others are its refunds. */
const ChangeEffect = z.object({ asked: ChangeArguments });

function isChangeEffect(request: unknown): boolean {
  return z.object({ asked: z.object({}) }).safeParse(request).success;
}

/**
 * An action is the shop's own change, and then a refund for each payment that it pays back. They share one approval
 * and are reserved in one commit, and a change that the shop refuses takes its refunds with it.
 */
async function changeTool(
  name: ChangeName,
  providers: Providers,
  db: WorkspaceDatabase,
  signal: Engine["signal"],
): Promise<ActionTool<ChangeArguments> | null> {
  const { operation, reads } = SHOP_OPERATIONS[name];
  const shop = await providers.action(operation);
  if (!shop) return null;
  for (const read of reads) if (!(await providers.read(read))) return null;
  const needsPayer = paysAtOnce(name) || awaitsGoods(name);
  const refund = needsPayer ? await refundTool(providers, db, signal) : null;
  if (needsPayer && !refund) return null;
  const payer = paysAtOnce(name) ? refund : null;
  const getQuote = payer && (await providers.read("quote_refund"));
  const readerFor = await toolReader(providers, needsPayer ? "paying" : "showing", refund !== null);
  const carrierOf = (request: unknown) => (payer && !isChangeEffect(request) ? payer : shop);

  async function planEffects(
    assessed: Assessment,
    asked: ChangeRequest,
    turn: Reservation,
    caller: Caller,
  ): Promise<Result<Plan>> {
    const { order, terms } = assessed;
    const args = await shopArgumentsOf(assessed, providers, caller);
    if (args.kind === "failed") return args;
    const request = { ...args.value, asked };
    const change = { item: "change", request, money: null, owes: payoutOf(terms), reservations: [turn] };
    if (!order) return ok({ effects: [change], facts: assessed });
    if (!payer || terms.pays_out === 0) {
      const { total, lines } = owedWithFees(terms);
      const reservations = [turn, turnToWrite(order), ...setAside(order, total, lines)];
      return ok({ effects: [{ ...change, reservations }], facts: assessed });
    }

    const owed = {
      order,
      balance: await readBalance(db, order),
      args: refundArgumentsOf(assessed),
      action: name,
    };
    const planned = await itemise(db, planRefund(order, owed.balance, owed.args), owed);
    const refunds =
      planned.kind === "ok" && getQuote ? await withQuotes(getQuote, planned.value, caller) : planned;
    return refunds.kind === "ok"
      ? ok({ effects: [change, ...refunds.value.effects], facts: assessed })
      : refunds;
  }

  return {
    kind: "action",
    name,
    description: REQUESTS[name].description ?? name,
    input: ChangeArguments.refine(({ action }) => action === name, {
      error: `Must be a request for ${name}`,
    }),
    risk: paysAtOnce(name) ? "money" : "low",
    undo: { kind: "irreversible" },
    terms: payer ? termsForBoth(shop.terms, payer.terms) : shop.terms,
    essence: (request) => ({ ...request, reason: undefined }),

    async plan(request, caller) {
      const turn = await nextChange(db, request, caller);
      const assessed = await assess(readerFor(caller), db, request);
      const plan =
        assessed.kind === "ok" ? await planEffects(assessed.value, request, turn, caller) : assessed;
      // A shop that cannot answer has refused nothing.
      if (plan.kind === "failed" && plan.failure.class !== "POLICY_DENIED") return plan;
      if (plan.kind === "failed" && plan.failure.code === "not_owner") return plan;
      const order = assessed.kind === "ok" && assessed.value.order;
      if (plan.kind === "failed" || !order || !payer) return ok({ owner: caller.customerId, value: plan });
      const value = ok(withPremises(plan.value, order, await readBalance(db, order)));
      return ok({ owner: caller.customerId, value });
    },
    async recheck(request, key, caller) {
      if (!isChangeEffect(request)) return (await payer?.recheck?.(request, key, caller)) ?? null;
      const own = await db.effect.findMany({
        where: { run: { effects: { some: { key } } } },
        select: { key: true },
      });
      const assessed = await assess(
        readerFor(caller),
        db,
        ChangeEffect.parse(request).asked,
        own.map((one) => one.key),
      );
      return assessed.kind === "failed" ? assessed : null;
    },

    send: (request, key, timeoutMs) => carrierOf(request).send(request, key, timeoutMs),
    poll:
      (shop.poll ?? payer?.poll) &&
      (async (request, key, job) =>
        (await carrierOf(request).poll?.(request, key, job)) ?? { ...cannotAsk(name), kind: "unknown" }),
    lookUp:
      (payer ?? shop).lookUp &&
      (async (request, key, insists) =>
        (await carrierOf(request).lookUp?.(request, key, insists)) ?? cannotAsk(name)),
    recognise: async (request, ...rest) =>
      (await carrierOf(request).recognise?.(request, ...rest)) ?? cannotAsk(name),
  };
}

function cannotAsk(name: string) {
  return failed("UNKNOWN", "no_lookup", `The provider cannot be asked about this part of ${name}.`);
}

/** One action has one set of terms, so it promises only what both providers do. */
function termsForBoth(one: ActionTool["terms"], other: ActionTool["terms"]): ActionTool["terms"] {
  return {
    timeoutMs: Math.max(one.timeoutMs, other.timeoutMs),
    settleMs: Math.max(one.settleMs, other.settleMs),
    dedupeWindowMs: Math.min(one.dedupeWindowMs, other.dedupeWindowMs),
    reversibleMs: Math.max(one.reversibleMs, other.reversibleMs),
  };
}

/**
 * Counted before the order is read, this claim fits only if no other change has been made since. Taking turns is
 * not enough: another action could come and go between this one's reading and its commit.
 */
async function nextChange(
  db: WorkspaceDatabase,
  request: ChangeRequest,
  { customerId }: Caller,
): Promise<Reservation> {
  const counter =
    "order_id" in request ? counterOf("changes", request.order_id) : counterOf("account", customerId ?? "");
  const made = (await readHoldings(db, [counter])).filter(({ open }) => !open).length;
  return { counter, amount: 1, limit: made + 1, lasts: "always", whenFull: "replan" };
}

export const CHANGE_TOOLS: Record<string, ToolEntry> = Object.fromEntries(
  CHANGE_NAMES.map((name): [string, ToolEntry] => [
    name,
    { risk: paysAtOnce(name) ? "money" : "low", build: (...parts) => changeTool(name, ...parts) },
  ]),
);
