import { z } from "zod";

export const Reason = z.enum([
  "damaged",
  "wrong_item",
  "not_as_described",
  "not_received",
  "no_longer_needed",
  "other",
]);
export type Reason = z.infer<typeof Reason>;

/** The shop's fault, and not the customer's choice. */
export const FAULTS: Reason[] = ["damaged", "wrong_item", "not_as_described", "not_received"];

export function isFault(reason: Reason | null): boolean {
  return reason !== null && FAULTS.includes(reason);
}

const REASON_WORDS: [Reason, RegExp][] = [
  ["wrong_item", /\bwrong\b|\bincorrect\b|发错|错误/i],
  [
    "not_received",
    /(\bnever|\bnot|n['’]t)\W+(been\W+)?(arrived?|received?|came|delivered)\b|\b(lost|missing)\b|没收到|未收到/i,
  ],
  [
    "damaged",
    /\b(damag|broke|crack|defect|fault|leak|torn|dent|scratch|chipp|shatter|smash|crush|squash|mangl|punctur|scuff)|\b(ripped|snapped|bent|stained|warped|soaked|ruined|melted|busted|in pieces|(fell|fallen|came|falling) apart)\b|(\bstopped|\bnot|n['’]t) work|损坏|坏了|破|[碎裂]|[压摔撞][坏扁]|变形/i,
  ],
  ["not_as_described", /\bdescri(bed|ption)\b|\btoo (small|big|large|tight)\b|\bfit\b|不符|不合适/i],
  ["no_longer_needed", /\bno longer\b|\bchanged my mind\b|\bmistake\b|n['’]t (need|want)\b|不想要|不需要/i],
];

export function reasonFrom(text: string): Reason | null {
  const spaced = text.replaceAll("_", " ");
  return Reason.safeParse(text).data ?? REASON_WORDS.find(([, words]) => words.test(spaced))?.[0] ?? null;
}
