import { decimalsOf, fromMajorUnits, toMajorUnits } from "@/lib/core/money";
import { ServiceError } from "../service-error";

/** In minor units. It neither rounds nor guesses what a comma means. */
export function parseTypedAmount(figure: string, currency: string): number {
  const decimals = decimalsOf(currency);
  const fraction = decimals > 0 ? `(\\.\\d{1,${decimals}})?` : "";
  const amountMinor = new RegExp(`^\\d{1,11}${fraction}$`).test(figure)
    ? fromMajorUnits(figure, currency)
    : 0;
  if (amountMinor > 0) return amountMinor;
  const example = toMajorUnits(12 * 10 ** decimals, currency);
  throw new ServiceError("invalid", `Type an amount of ${currency} above zero, such as ${example}.`);
}
