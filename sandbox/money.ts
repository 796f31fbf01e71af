import { code as findCurrency } from "currency-codes";

// The shop does its own arithmetic: a witness that shared Countersign's would share its mistakes.

export function isCurrency(code: string): boolean {
  return findCurrency(code)?.code === code;
}

export function sum(amounts: number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}

/** "19.99" for USD 1999, "700" for JPY 700 and "0.050" for KWD 50. */
export function toMajorUnits(amountMinor: number, currency: string): `${number}` {
  const decimals = findCurrency(currency)?.digits;
  if (decimals === undefined) throw new Error(`Unknown currency ${currency}`);
  const digits = String(amountMinor).padStart(decimals + 1, "0");
  const point = digits.length - decimals;
  return [digits.slice(0, point), digits.slice(point)].filter(Boolean).join(".") as `${number}`;
}

export function formatPrice(amountMinor: number, currency: string): string {
  const format = new Intl.NumberFormat("en", { style: "currency", currency });
  return format.format(toMajorUnits(amountMinor, currency));
}
