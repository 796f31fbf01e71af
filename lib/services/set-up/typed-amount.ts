import { decimalsOf, fromMajorUnits, toMajorUnits } from "@/lib/core/money";
import { ServiceError } from "../service-error";

/** In minor units, or null. It neither rounds nor guesses what a comma means. */
export function readTypedAmount(figure: string, currency: string): number | null {
  const decimals = decimalsOf(currency);
  const fraction = decimals > 0 ? `(\\.\\d{1,${decimals}})?` : "";
  return new RegExp(`^\\d{1,11}${fraction}$`).test(figure) ? fromMajorUnits(figure, currency) : null;
}

export function exampleAmount(currency: string): string {
  return toMajorUnits(12 * 10 ** decimalsOf(currency), currency);
}

/** For an amount that must be above zero. */
export function parseTypedAmount(figure: string, currency: string): number {
  const amountMinor = readTypedAmount(figure, currency);
  if (amountMinor) return amountMinor;
  const example = exampleAmount(currency);
  throw new ServiceError("invalid", `Type an amount of ${currency} above zero, such as ${example}.`);
}
