/** How the shop trades in one currency. Amounts are that currency's minor units. */
type Market = {
  minorPerDollar: number;
  priceStep: number;
  taxRate: number;
  shipping: number;
  freeFrom: number;
};

const MARKETS: Record<string, Market> = {
  USD: { minorPerDollar: 100, priceStep: 1, taxRate: 0.0825, shipping: 895, freeFrom: 40_000 },
  EUR: { minorPerDollar: 92, priceStep: 50, taxRate: 0.19, shipping: 990, freeFrom: 25_000 },
  GBP: { minorPerDollar: 79, priceStep: 50, taxRate: 0.2, shipping: 695, freeFrom: 20_000 },
  JPY: { minorPerDollar: 150, priceStep: 100, taxRate: 0.1, shipping: 1200, freeFrom: 40_000 },
  KWD: { minorPerDollar: 307, priceStep: 250, taxRate: 0.05, shipping: 3500, freeFrom: 90_000 },
};

export const CURRENCIES = Object.keys(MARKETS);

export function marketOf(currency: string): Market {
  const market = MARKETS[currency];
  if (!market) throw new Error(`The shop has no prices in ${currency}`);
  return market;
}

/** A price in US cents as a market's shelves would show it: converted, then rounded to a tidy figure. */
export function localPrice(cents: number, currency: string): number {
  const { minorPerDollar, priceStep } = marketOf(currency);
  return Math.round((cents * minorPerDollar) / 100 / priceStep) * priceStep;
}
