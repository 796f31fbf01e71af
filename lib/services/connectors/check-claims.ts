import type { Failure, Result } from "@/lib/core/failure";
import type { Receipt } from "@/lib/core/tool";
import { explain, type Sent, type Trial } from "./check-trial";

/** `unproven` is neither: something kept the claim from being put to the test. */
export type Verdict = "held" | "false" | "unproven";

export type Finding = {
  claim: "fresh_key" | "send" | "job" | "lookup" | "idempotency";
  verdict: Verdict;
  saw: string;
  /** What to change in the document, or about the check. */
  advice?: string;
};

type Judgement = Omit<Finding, "claim">;
type Found = Result<Receipt[]>;

const held = (saw: string): Judgement => ({ verdict: "held", saw });
const untrue = (saw: string, advice: string): Judgement => ({ verdict: "false", saw, advice });
const unproven = (saw: string, advice: string): Judgement => ({ verdict: "unproven", saw, advice });

const referenceOf = (sent: Sent) => (sent.kind === "accepted" ? sent.receipt.providerRef : undefined);
const listed = (receipts: Receipt[]) => receipts.map(({ providerRef }) => providerRef).join(", ");

/** Failures that come before the provider has looked at the request, and so say nothing of how it is written. */
const NEVER_ASKED = new Set([
  "unauthorized",
  "rate_limited",
  "secret_missing",
  "secret_out_of_scope",
  "vault_unavailable",
  "egress_refused",
  "tls_refused",
  "handshake_refused",
  "unreachable",
]);

function neverAsked(failure: Failure): Judgement | null {
  if (!NEVER_ASKED.has(failure.code)) return null;
  return unproven(explain(failure), "See to the connector's address and secrets, or wait, and check again.");
}

function lookupFailed({ failure }: Found & { kind: "failed" }): Judgement {
  const advice = failure.retryable
    ? "If the provider was down, check again. If it offers no such list, remove lookup."
    : "Mend lookup.request, and see that lookup.records, lookup.key and lookup.result fit the reply; or remove lookup.";
  return neverAsked(failure) ?? untrue(`The lookup failed. ${explain(failure)}`, advice);
}

export function judgeFreshKey(found: Found): Judgement {
  if (found.kind === "failed") return lookupFailed(found);
  if (found.value.length === 0) return held("A key that was never sent finds nothing.");
  const advice =
    "Make lookup.key give the key that the provider stored with the record, and not one that it echoes.";
  return untrue(`A key that was never sent finds ${listed(found.value)}.`, advice);
}

export function judgeSend(sent: Sent): Judgement {
  if (sent.job) return held(`The provider took it on as job ${sent.job.id}.`);
  if (sent.kind === "accepted") return held(`The provider accepted it as ${sent.receipt.providerRef}.`);
  const saw = sent.kind === "underway" ? "" : explain(sent.failure);
  if (sent.kind !== "unknown")
    return unproven(saw, "Give arguments that the provider accepts, and check the request and its secrets.");
  if (sent.failure.code === "reply_unreadable")
    return untrue(saw, "Make result give provider_ref from the provider's reply.");
  return unproven(
    saw,
    "It may have taken effect all the same. Check again, and raise parameters.timeout_ms if it was slow.",
  );
}

/** Only for a job that was polled. */
export function judgeJob(sent: Sent): Judgement {
  if (sent.kind === "accepted") return held(`The job ended as ${sent.receipt.providerRef}.`);
  if (sent.kind === "underway")
    return untrue(
      `The job had not ended after ${sent.job.withinMs} ms.`,
      "Raise async.within_ms, or mend the rule of async.poll that says it is underway.",
    );
  const unasked = neverAsked(sent.failure);
  if (unasked) return unasked;
  if (sent.kind === "rejected")
    return unproven(`The job failed. ${explain(sent.failure)}`, "Give arguments that the provider accepts.");
  return untrue(
    `Asking after the job failed. ${explain(sent.failure)}`,
    "Mend async.poll, and see that result fits its last reply.",
  );
}

export function judgeLookup({ settleMs }: Trial, sent: Sent, found: Found): Judgement {
  if (found.kind === "failed") return lookupFailed(found);
  const [record, second] = found.value;
  const reference = referenceOf(sent);
  if (!record && reference === undefined)
    return unproven(
      "The key finds nothing, but nor is it known that the action was done.",
      "See at the provider whether it was.",
    );
  if (!record) {
    const advice =
      "Have the request send the key where the provider stores it and lookup.key reads it. If the provider is slow to list it, raise settle_ms.";
    return untrue(`The key still finds nothing, ${settleMs} ms after ${reference} was accepted.`, advice);
  }
  if (second)
    return untrue(
      `One send finds ${listed(found.value)}.`,
      "Narrow lookup.records to one record for each action.",
    );
  if (reference !== undefined && reference !== record.providerRef)
    return untrue(
      `The key finds ${record.providerRef}, but the reply said ${reference}.`,
      "Make result and lookup.result give the same provider_ref.",
    );
  return held(`The key finds exactly one record, ${record.providerRef}.`);
}

const NOT_IDEMPOTENT =
  "Remove idempotency, or send the key where this provider expects it. As it stands, a lost reply can have the action done twice.";

/** `records` are what the key finds after the repeat, where there is a lookup to be trusted. */
export function judgeRepeat(
  { args, key }: Trial,
  first: Sent,
  repeat: Sent,
  records: Found | null,
  firstFound?: string,
): Judgement {
  if (records?.kind === "ok" && records.value.length > 1)
    return untrue(`The repeat was carried out too: the key finds ${listed(records.value)}.`, NOT_IDEMPOTENT);
  const [before, after] = [referenceOf(first) ?? firstFound, referenceOf(repeat)];
  if (before && after && before !== after)
    return untrue(`The repeat was accepted as ${after}, and the first as ${before}.`, NOT_IDEMPOTENT);

  if ("failure" in repeat) {
    const advice =
      "The provider may only have had nothing left to act on. Give arguments that could succeed twice, such as a small part of a payment.";
    return unproven(
      `The repeat got no receipt. ${explain(repeat.failure)}`,
      repeat.kind === "rejected" ? advice : "Check again.",
    );
  }
  if (records?.kind === "failed")
    return unproven(`The lookup after the repeat failed. ${explain(records.failure)}`, "Check again.");
  // Two records with such a reference would look like one, to the lookup as well.
  if (after && [key, ...Object.values(args).map(String)].includes(after))
    return unproven(
      `The reference ${after} is one that we sent, so a second record would have it too.`,
      "Make provider_ref the provider's own id for the record.",
    );

  const counted = records?.value.length === 1 ? ", and the key still finds one record" : "";
  if (before && after) return held(`The repeat gave ${after} again${counted}.`);
  if (repeat.job && repeat.job.id === first.job?.id)
    return held(`The repeat gave job ${repeat.job.id} again${counted}.`);
  if (counted) return held(`The repeat was taken on${counted}.`);
  return unproven("The repeat started another job, and nothing shows what that did.", "Add a lookup.");
}
