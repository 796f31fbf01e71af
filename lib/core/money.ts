import { data as isoCurrencies } from "currency-codes";
import { z } from "zod";

const DECIMALS = new Map<string, number>([
  ...isoCurrencies.map(({ code, digits }) => [code, digits] as const),
  // Newer than the package's copy of ISO 4217.
  ["XAD", 2],
  ["XCG", 2],
]);

export const Currency = z
  .string()
  .refine((code) => DECIMALS.has(code), { error: "Not an ISO 4217 currency" });

/** An integer count of a currency's smallest unit. */
export const MinorUnits = z.int().nonnegative();

export const Money = z.object({ amountMinor: MinorUnits, currency: Currency });
export type Money = z.infer<typeof Money>;

/** "19.99" for USD 1999 and "700" for JPY 700. Built from digits, so no float ever holds the amount. */
export function toMajorUnits(amountMinor: number, currency: string): string {
  const decimals = decimalsOf(currency);
  const digits = String(Math.abs(amountMinor)).padStart(decimals + 1, "0");
  const unsigned = decimals === 0 ? digits : `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
  return `${amountMinor < 0 ? "-" : ""}${unsigned}`;
}

/** The reverse. It never rounds: a figure that is finer than its currency is an error. */
export function fromMajorUnits(figure: string, currency: string): number {
  const decimals = decimalsOf(currency);
  const [, whole, fraction = ""] = /^(-?\d{1,15})(?:\.(\d+))?$/.exec(figure) ?? [];
  if (whole === undefined || /[1-9]/.test(fraction.slice(decimals)))
    throw new Error(`${figure} is not an amount of ${currency}`);
  return Number(whole + fraction.slice(0, decimals).padEnd(decimals, "0"));
}

const THOUSANDS = new Intl.NumberFormat("en");

/** "USD 1,019.99". The code is always shown, because many currencies share a symbol. */
export function formatMoney(amountMinor: number, currency: string): string {
  const [whole = "", fraction] = toMajorUnits(Math.abs(amountMinor), currency).split(".");
  const figure = THOUSANDS.format(BigInt(whole)) + (fraction ? `.${fraction}` : "");
  return `${amountMinor < 0 ? "−" : ""}${currency}\u00a0${figure}`;
}

export function decimalsOf(currency: string): number {
  const decimals = DECIMALS.get(currency);
  if (decimals === undefined) throw new Error(`Unknown currency ${currency}`);
  return decimals;
}

export function sum(amounts: number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}

/** Shares a total in proportion to weights, by largest remainder, so that the shares sum to it exactly. */
export function allocate(totalMinor: number, weights: number[]): number[] {
  const basis = sum(weights) === 0 ? weights.map(() => 1) : weights;
  const whole = BigInt(sum(basis));
  const shares = basis.map((weight) => {
    const scaled = BigInt(totalMinor) * BigInt(weight);
    return { amountMinor: Number(scaled / whole), remainder: Number(scaled % whole) };
  });
  const leftOver = totalMinor - sum(shares.map((share) => share.amountMinor));
  for (const share of shares.toSorted((a, b) => b.remainder - a.remainder).slice(0, leftOver)) {
    share.amountMinor += 1;
  }
  return shares.map((share) => share.amountMinor);
}
