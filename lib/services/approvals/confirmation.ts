import { type Money, toMajorUnits } from "@/lib/core/money";

type Tiered = { approversNeeded: number };

/** The lowest tier needs one person, and the highest two. */
export function isTopTier({ approversNeeded }: Tiered): boolean {
  return approversNeeded > 1;
}

/** What each approver of a top-tier request types. It is the amount, so it cannot be typed from habit. */
export function confirmationOf(request: Tiered & { money: Money | null }): string | null {
  if (!isTopTier(request)) return null;
  return request.money ? toMajorUnits(request.money.amountMinor, request.money.currency) : "APPROVE";
}

/** "1,200", "1200.0" and "1200.00" all say 1200.00. A comma anywhere but between thousands is left to differ. */
export function confirms(typed: string, wanted: string): boolean {
  const plain = (text: string) =>
    text
      .normalize("NFKC")
      .trim()
      .toUpperCase()
      .replace(/(?<=^[\d,]+),(?=\d{3}(\D|$))/g, "")
      .replace(/^(\d+\.\d*?)0*$/, "$1")
      .replace(/\.$/, "");
  return plain(typed) === plain(wanted);
}
