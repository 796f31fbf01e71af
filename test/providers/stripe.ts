import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createExpressApp } from "stripe-stateful-mock";
import { charges } from "stripe-stateful-mock/dist/api/charges";
import { refunds } from "stripe-stateful-mock/dist/api/refunds";
import { verify } from "stripe-stateful-mock/dist/api/verify";
import { onTestFinished } from "vitest";
import { STRIPE } from "@/lib/after-sales/templates/stripe";
import { pointedAt } from "../connect";
import { faultProxy } from "./fault-proxy";

const ACCOUNT = "acct_default";

export const STRIPE_SECRETS = {
  api_key: "sk_test_of_our_own_making",
  webhook_secret: "whsec_of_our_own_making",
};

// The mock is older than Stripe's three-decimal currencies.
verify.validCurrencies.push("kwd");

/** stripe-stateful-mock behind a proxy, with a hand in its books. Amounts are in Stripe's units. */
export async function openStripe() {
  const server = createExpressApp().listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const proxy = await faultProxy(`http://127.0.0.1:${server.address().port}`, (method) => method === "POST");
  const refundsOf = (charge: string) => charges.retrieve(ACCOUNT, charge, "id").refunds.data.toReversed();

  return {
    ...proxy,
    document: pointedAt(STRIPE.document, proxy.url),
    charge: (amount: number, currency = "usd", fields = {}): string =>
      charges.create(ACCOUNT, { amount, currency, source: "tok_visa", ...fields }).id,
    refundOutside: (charge: string, amount: number) => refunds.create(ACCOUNT, { charge, amount }),
    dispute: (charge: string) => Object.assign(charges.retrieve(ACCOUNT, charge, "id"), { disputed: true }),
    /** Oldest first. */
    refundsOf,
    paid: (charge: string) =>
      refundsOf(charge).flatMap(({ status, amount }) => (status === "failed" ? [] : amount)),
    /** As when the bank sends it back. */
    fail(refund, failure_reason: string) {
      charges.retrieve(ACCOUNT, refund.charge, "id").amount_refunded -= refund.amount;
      return Object.assign(refund, { status: "failed", failure_reason });
    },
  };
}

/** A delivery with one signature for each secret. */
export function signedEvent(event: object, secrets = [STRIPE_SECRETS.webhook_secret], atMs = Date.now()) {
  const body = JSON.stringify(event);
  const seconds = Math.floor(atMs / 1000);
  const signatures = secrets.map(
    (secret) => `v1=${createHmac("sha256", secret).update(`${seconds}.${body}`).digest("hex")}`,
  );
  return { body, headers: { "stripe-signature": [`t=${seconds}`, ...signatures].join(",") } };
}
