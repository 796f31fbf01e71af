import { z } from "zod";
import { failed, ok, type Result } from "@/lib/core/failure";
import { Currency, formatMoney, MinorUnits } from "@/lib/core/money";
import type { Caller, Plan } from "@/lib/core/tool";
import type { ShopQuote } from "../operations";
import type { CanonicalRead } from "./providers";

type GetQuote = CanonicalRead<"quote_refund">;

const Request = z.looseObject({ amount: MinorUnits, currency: Currency });

/** The shop's quote for a request, if it covers it. When two calculations disagree, a person must say which is right. */
export async function checkQuote(
  getQuote: GetQuote,
  request: unknown,
  caller: Caller,
): Promise<Result<ShopQuote>> {
  const asked = Request.parse(request);
  const read = await getQuote(asked, caller);
  if (read.kind === "failed") {
    const cause = read.failure;
    if (cause.retryable) return read;
    return failed("UNKNOWN", "no_quote", `The shop would not quote this refund. ${cause.message}`, { cause });
  }

  const quote = read.value.value;
  if (quote.currency === asked.currency && quote.amount >= asked.amount) return ok(quote);
  const ours = formatMoney(asked.amount, asked.currency);
  const theirs = formatMoney(quote.amount, quote.currency);
  return failed(
    "UNKNOWN",
    "quote_differs",
    `The refund comes to ${ours}, but the shop itself would refund ${theirs}.`,
  );
}

/** The plan, with the details of each effect's quote in its request. */
export async function withQuotes(getQuote: GetQuote, plan: Plan, caller: Caller): Promise<Result<Plan>> {
  const effects: Plan["effects"] = [...plan.effects];
  for (const [index, effect] of plan.effects.entries()) {
    const quote = await checkQuote(getQuote, effect.request, caller);
    if (quote.kind === "failed") return quote;
    effects[index] = { ...effect, request: { ...Request.parse(effect.request), quote: quote.value.details } };
  }
  return ok({ ...plan, effects });
}
