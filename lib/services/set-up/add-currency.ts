import { z } from "zod";
import { Currency } from "@/lib/core/money";
import { authorize, type Staff } from "../actor";
import type { App } from "../app";
import { type Published, revisePolicy } from "../policy/publish";
import { parseInput } from "../service-error";
import { parseTypedAmount } from "./typed-amount";

/** `limit` is the most that one person may approve, in major units. */
const CurrencyLimit = z.strictObject({ currency: Currency, limit: z.string().trim().max(40) });
export type CurrencyLimit = z.infer<typeof CurrencyLimit>;

/**
 * A refund in a currency that the policy does not know takes two people, and a new install has one.
 * Nothing becomes automatic, and a currency that has limits keeps them. Where there is a second person, it waits for them.
 */
export async function addCurrency(app: App, staff: Staff, input: unknown): Promise<Published> {
  authorize(staff, "set_up.manage");
  const { currency, limit } = parseInput(CurrencyLimit, input);
  const added = { automatic: 0, two_people_above: parseTypedAmount(limit, currency) };
  return revisePolicy(app, staff, (policy) => ({
    ...policy,
    limits: { [currency]: added, ...policy.limits },
  }));
}
