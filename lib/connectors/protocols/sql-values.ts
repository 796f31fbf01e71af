import { type CustomTypesConfig, types } from "pg";

type Parse = (text: string) => unknown;

/** So many significant digits survive a float. */
const EXACT_DIGITS = 15;

/** A number where that loses nothing, and otherwise its text. */
function toNumber(text: string): number | string {
  const number = Number(text);
  if (!Number.isFinite(number)) return text;
  if (/^-?\d+$/.test(text)) return Number.isSafeInteger(number) ? number : text;
  const digits = text.replace(/e.*|\D/gi, "").replace(/^0+|0+$/g, "");
  return digits.length <= EXACT_DIGITS || String(number) === text ? number : text;
}

/** `json_agg` and its like write a bigint in full, which `JSON.parse` alone would round. */
function toJson(text: string): unknown {
  const stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|(-?\d[\d.e+-]*)/gi;
  return JSON.parse(
    text.replace(stringOrNumber, (token, number?: string) =>
      number ? JSON.stringify(toNumber(number)) : token,
    ),
  );
}

/** The session writes times in UTC. A `Date` would drop the microseconds, and guess a zone where there is none. */
const toIso: Parse = (text) => text.replace(/^(\S+) (?=\d)/, "$1T").replace(/\+00$/, "Z");
const asText: Parse = (text) => text;

const TEXT_LIST = 1009;

/** By PostgreSQL's ids for a type and for a list of it. Every other type stays text. */
const TYPES: Record<string, [id: number, listId: number, parse: Parse]> = {
  boolean: [16, 1000, (text) => text === "t"],
  smallint: [21, 1005, toNumber],
  integer: [23, 1007, toNumber],
  bigint: [20, 1016, toNumber],
  real: [700, 1021, toNumber],
  double: [701, 1022, toNumber],
  numeric: [1700, 1231, asText],
  json: [114, 199, toJson],
  jsonb: [3802, 3807, toJson],
  date: [1082, 1182, asText],
  timestamp: [1114, 1115, toIso],
  timestamptz: [1184, 1185, toIso],
  text: [25, TEXT_LIST, asText],
  varchar: [1043, 1015, asText],
  uuid: [2950, 2951, asText],
};

function listOf(parse: Parse): Parse {
  const split: Parse = types.getTypeParser(TEXT_LIST as number);
  const each = (item: unknown): unknown =>
    Array.isArray(item) ? item.map(each) : item === null ? null : parse(String(item));
  return (text) => each(split(text));
}

const PARSERS = new Map(
  Object.values(TYPES).flatMap(([id, listId, parse]) => [
    [id, parse],
    [listId, listOf(parse)],
  ]),
);

/** Gives expressions a row's values as JSON, with nothing rounded. */
export const EXACT_VALUES: CustomTypesConfig = { getTypeParser: (id: number) => PARSERS.get(id) ?? asText };

/** A list or an object is bound as JSON, and nothing as NULL. */
export function toParameter(value: unknown): unknown {
  if (value === undefined || value === null) return null;
  return typeof value === "object" ? JSON.stringify(value) : value;
}
