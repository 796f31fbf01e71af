import type { Receipt } from "@/lib/core/tool";

/** "re_123, pending (insufficient funds)". */
export function describeReceipt({ providerRef, settlement, reason }: Receipt): string {
  const why = reason ? ` (${reason.replaceAll("_", " ")})` : "";
  return settlement ? `${providerRef}, ${settlement}${why}` : providerRef;
}

export function describeMatches(matches: Receipt[]): string | undefined {
  return matches.length > 0 ? `The provider shows ${matches.map(describeReceipt).join("; ")}.` : undefined;
}
