import { v5 as nameBasedId } from "uuid";
import { z } from "zod";
import { Currency, decimalsOf, fromMajorUnits, toMajorUnits } from "@/lib/core/money";

/** As with JSONata's own functions, nothing in gives nothing out. */
function taking<Inputs extends z.ZodTuple>(inputs: Inputs, work: (...args: z.output<Inputs>) => unknown) {
  return (...args: unknown[]) => {
    if (args[0] === undefined || args[0] === null) return undefined;
    const parsed = inputs.safeParse(args);
    if (parsed.error)
      throw new Error(`A function was given the wrong argument: ${parsed.error.issues[0]?.message}`);
    return work(...parsed.data);
  };
}

const Decimals = z.int().min(0).max(8);

/** Never rounds: an amount that the other scale cannot hold is an error. */
function rescale(amount: number, from: number, to: number): number {
  const scaled = BigInt(amount) * 10n ** BigInt(to);
  const divisor = 10n ** BigInt(from);
  if (scaled % divisor !== 0n) throw new Error(`The amount cannot be written with ${to} decimals`);
  return Number(scaled / divisor);
}

function clip(text: string, mostBytes: number): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(mostBytes));
  return text.slice(0, read);
}

/** What expressions have besides JSONata's own. Money goes through these, so that no float holds it. */
export const FUNCTIONS = {
  /** `$minor("19.99", "USD")` is 1999. */
  minor: taking(z.tuple([z.union([z.string(), z.number()]), Currency]), (major, currency) =>
    fromMajorUnits(String(major), currency),
  ),
  /** `$major(1999, "USD")` is "19.99". */
  major: taking(z.tuple([z.int(), Currency]), toMajorUnits),
  decimals: taking(z.tuple([Currency]), decimalsOf),
  /** `$rescale(700, 0, 2)` is 70000, for a provider that counts a currency in other units than ISO 4217 does. */
  rescale: taking(z.tuple([z.int(), Decimals, Decimals]), rescale),
  /** The same UUID for the same text. */
  uuid: taking(z.tuple([z.string()]), (text) => nameBasedId(text, nameBasedId.URL)),
  /** The start of a text, whole characters within so many bytes of UTF-8. */
  clip: taking(z.tuple([z.string(), z.int().min(0).max(1_000_000)]), clip),
  /** The value that a text holds as JSON, for a provider that puts one inside a form's field. */
  json: taking(z.tuple([z.string()]), (text) => JSON.parse(text)),
  eval() {
    throw new Error("$eval would run data as an expression");
  },
};
