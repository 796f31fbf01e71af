import type { ActionName } from "../../../actions";
import { asRead, type Claim, claimsIn, clausesOf, isHedged } from "./claims";
import { PROGRESS, type Progress } from "./language";
import { amountsIn, linksIn, orderKey, ordersIn } from "./mentions";

/** How far one request has got, by the ledger or the order system. `paid` is in major units. */
export type Deed = { action: ActionName; orderId: string | null; progress: Progress; paid: number[] };

/** All that a text may rest on. None of it comes from the model. */
export type Evidence = {
  /** Newest first. An unconfirmed card and a refused request are here too, as having come to nothing. */
  deeds: Deed[];
  /** The orders that a text is taken to be about when it names none. */
  focus: string[];
  amounts: number[];
  /** The customer's own figures, which a text may ask about or deny. */
  askedAmounts: number[];
  links: string[];
  codes: string[];
};

export type Objection = { kind: "claim" | "amount" | "link" | "code"; quote: string };

const FAILURE_JARGON =
  /\b(?:TRANSIENT|RATE_LIMIT|INVALID_INPUT|POLICY_DENIED|SIDE_EFFECT_UNKNOWN|HTTP [45]\d\d)\b/;

function holdsFor(claim: Claim, deeds: Deed[]): boolean {
  const hasGotThere = (deed: Deed) => PROGRESS.indexOf(deed.progress) >= PROGRESS.indexOf(claim.progress);
  const candidates = deeds.filter(({ action }) => claim.actions.includes(action));
  const isPayment = claim.progress === "done" && claim.actions.every((action) => action === "refund");
  const amounts = isPayment ? amountsIn(claim.clause) : [];
  if (amounts.length > 0)
    return amounts.every((amount) => candidates.some(({ paid }) => paid.includes(amount)));
  // Last week's refund does not make it true of the one that is waiting now.
  return candidates[0] !== undefined && hasGotThere(candidates[0]);
}

function isBacked(claim: Claim, text: string, { deeds, focus }: Evidence): boolean {
  const known = deeds.flatMap(({ orderId }) => orderId ?? []);
  const holdsOn = (key: string | null) =>
    holdsFor(
      claim,
      deeds.filter(({ orderId }) => (orderId && orderKey(orderId)) === key),
    );

  const named = ordersIn(claim.clause, known);
  if (named.length > 0) return named.every(holdsOn);
  if (
    claim.actions.includes("change_default_address") &&
    /(?<!to (?:your|the) )default (?:\w+ )?address|(?<![为成到])默认/i.test(claim.clause)
  )
    return holdsOn(null);
  const nearby = [ordersIn(claim.sentence, known), ordersIn(asRead(text), known), focus.map(orderKey)];
  return nearby.find((keys) => keys.length > 0)?.some(holdsOn) ?? false;
}

function inventedAmount(text: string, { amounts, askedAmounts }: Evidence): string | undefined {
  return clausesOf(text).find(({ clause }) => {
    const allowed = isHedged(clause) ? [...amounts, ...askedAmounts] : amounts;
    return amountsIn(clause).some((amount) => !allowed.includes(amount));
  })?.clause;
}

function shownCode(text: string, codes: string[]): string | undefined {
  const read = asRead(text);
  return codes.find((code) => read.toLowerCase().includes(code)) ?? FAILURE_JARGON.exec(read)?.[0];
}

/** Why a model's text must not reach the customer. It matches words, so it is best effort: see docs/agent.md. */
export function objectionsTo(text: string, evidence: Evidence): Objection[] {
  const quotes: [Objection["kind"], string | undefined][] = [
    ["claim", claimsIn(text).find((claim) => !isBacked(claim, text, evidence))?.sentence],
    ["amount", inventedAmount(text, evidence)],
    ["link", linksIn(text).find((link) => !evidence.links.includes(link))],
    ["code", shownCode(text, evidence.codes)],
  ];
  return quotes.flatMap(([kind, quote]) => (quote === undefined ? [] : { kind, quote }));
}
