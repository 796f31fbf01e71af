import { decimalsOf } from "@/lib/core/money";
import type { Entry } from "../line";
import { currencyNamedBy, readAmount, splitAmount } from "./amounts";
import { type Choices, FIELD_LABELS, FIELDS, type Field, type Mapping } from "./choices";
import { conventionsOf } from "./conventions";
import { offsetsIn, readStamp } from "./dates";
import { type Format, plainName } from "./formats";
import { readIdentifier } from "./identifiers";
import { isTotalLabel, refuseHiddenRow, refuseShiftedRow } from "./stray-rows";
import type { Layout, Row } from "./table";
import { badCell, type Place, quoted, Unreadable } from "./unreadable";

const REFUNDS = new Set(["refund", "refunded", "paymentrefund", "partialrefund", "fullrefund"]);
/** Stripe keeps a failed refund's row, and adds one of these for the money that came back. */
const FAILED_REFUNDS = new Set(["refundfailure"]);
const FAILED = new Set("failed failure error canceled cancelled declined denied reversed".split(" "));
const STANDING = new Set(
  "succeeded success successful completed complete paid settled refunded processed pending requiresaction".split(
    " ",
  ),
);
const UNIX_TIME = /^\d{10,13}$/;

export type Moment = { atMs: number; offsetMs: number; dayOnly: boolean };

/** A row that is no refund can still show which days the file covers. */
export type ReadRow = { entry: Entry | null; moment: Moment | null };

const OTHER_ROW: ReadRow = { entry: null, moment: null };

export type Plan = Choices &
  Mapping & { layout: Layout; format?: Format; timeZone: string; isUnitPresumed: boolean };

/** Reads the rows of one file, and learns from them how the file writes amounts and dates. */
export class LineReader {
  readonly conventions;
  /** The first amount from a kind of file that may count minor units, as a dump of an API does. */
  perhapsMinor?: Place;
  private readonly indexes: Partial<Record<Field, number>>;
  private readonly offsetAt;
  private readonly currencies = new Map<string, string | undefined>();

  constructor(private readonly plan: Plan) {
    this.conventions = conventionsOf(plan);
    this.indexes = indexesOf(plan);
    this.offsetAt = offsetsIn(/utc|gmt/i.test(plan.columns.date ?? "") ? "UTC" : plan.timeZone);
  }

  /** A row whose amount or date is in doubt comes back as no refund, until `conventions` have been concluded. */
  read(row: Row): ReadRow {
    const cell = (field: Field): Place => ({
      line: row.line,
      text: row.cells[this.indexes[field] ?? -1] ?? "",
    });
    refuseHiddenRow(row, this.plan.layout);
    if (this.isAside(row, cell)) return OTHER_ROW;
    refuseShiftedRow(row, this.plan.layout, this.indexes.amount ?? -1);

    const part = this.partOf(cell);
    if (!part) return { entry: null, moment: this.momentOfOther(cell("date")) };
    const money = this.moneyOf(cell, part);
    const moment = this.momentOf(cell("date"));
    if (!money || !moment) return { entry: null, moment };
    const { atMs, dayOnly } = moment;
    return { moment, entry: { part, lineNumber: row.line, ...this.namesOf(cell), ...money, atMs, dayOnly } };
  }

  /** A total, a footnote, or the header once more. Only a total may have a date. */
  private isAside({ cells }: Row, cell: (field: Field) => Place): boolean {
    const name = cell("ref").text || cell("key").text || cell("order").text;
    if (isTotalLabel(name)) return true;
    const date = cell("date").text;
    if (/\d/.test(date)) return false;
    if (date === this.plan.layout.header[this.indexes.date ?? -1]) return true;
    const filled = cells.filter(Boolean);
    if (isTotalLabel(filled[0] ?? "")) return true;
    if (filled.length === 1 && cells[0]?.includes(" ")) return true;
    return name === "" && (date === "" || filled.some(isTotalLabel));
  }

  private partOf(cell: (field: Field) => Place): "paid" | "failed" | null {
    const { refundType, failedStatus } = this.plan;
    if (this.indexes.type !== undefined) {
      const { line, text } = cell("type");
      if (text === "")
        throw new Unreadable(
          `Line ${line} does not say what kind of row it is. Fill that in, or remove the line.`,
        );
      const type = plainName(text);
      if (FAILED_REFUNDS.has(type)) return "failed";
      if (refundType ? type !== plainName(refundType) : !REFUNDS.has(type)) return null;
    }
    if (cell("status").text === "") return "paid";
    const status = plainName(cell("status").text);
    if (FAILED.has(status) || status === plainName(failedStatus ?? "")) return "failed";
    if (failedStatus || STANDING.has(status)) return "paid";
    const complaint =
      "is a status that is not known. Name the status of a failed refund, and any other counts as paid.";
    throw badCell(cell("status"), complaint, "failedStatus");
  }

  /** What the customer got back is what the ledger holds, where the provider also gives its own side. */
  private moneyOf(cell: (field: Field) => Place, part: Entry["part"]) {
    const { sign, unit = "major", format, layout } = this.plan;
    const isConverted = cell("customer_amount").text !== "";
    const written = splitAmount(cell(isConverted ? "customer_amount" : "amount"));
    // Money that came back has the other sign, and zero has none.
    if (part === "paid" && /[1-9]/.test(written.figure)) {
      const { isNegative, place } = isConverted ? splitAmount(cell("amount")) : written;
      const shown = isNegative ? "negative" : "positive";
      if (!sign) this.conventions.sign.see(shown, place);
      else if (sign !== "either" && sign !== shown) return null;
    }

    const currency = this.currencyOf(cell(isConverted ? "customer_currency" : "currency"), written.symbol);
    if (!this.perhapsMinor && (format?.mayCountMinorUnits || UNIX_TIME.test(cell("date").text)))
      this.perhapsMinor = decimalsOf(currency) > 0 ? written.place : undefined;
    const isPristine = format !== undefined && layout.delimiter === ",";
    const amountMinor = readAmount(written, currency, {
      decimal: this.conventions.decimal,
      unit,
      isPristine,
    });
    return amountMinor === null ? null : { amountMinor, currency };
  }

  private currencyOf(place: Place, symbol: string): string {
    const text = place.text || this.plan.currency || symbol;
    const currency = this.currencies.getOrInsertComputed(text, () => currencyNamedBy(text.normalize("NFKC")));
    if (currency) return currency;
    if (place.text) throw badCell(place, "is not a currency. Write its code, such as USD.");
    throw new Unreadable(
      `Line ${place.line} has no currency. Fill it in, or choose one for the file.`,
      "currency",
    );
  }

  private momentOf(place: Place): Moment | null {
    const stamp = readStamp(place, this.conventions.dateOrder);
    if (!stamp) return null;
    const offsetMs = stamp.offsetMs ?? this.offsetAt(stamp.wallMs);
    return { atMs: stamp.wallMs - offsetMs, offsetMs, dayOnly: stamp.dayOnly };
  }

  /** A payout or a fee need have no date. */
  private momentOfOther(place: Place): Moment | null {
    return place.text === "" ? null : this.momentOf(place);
  }

  private namesOf(cell: (field: Field) => Place) {
    const { format, columns } = this.plan;
    const [ref, key, orderId] = [
      readIdentifier(cell("ref")),
      readIdentifier(cell("key")),
      readIdentifier(cell("order")),
    ];
    const { line } = cell("ref");
    if (ref === null && key === null && (columns.ref || orderId === null))
      throw new Unreadable(
        `Line ${line} has nothing that names its refund. Fill in its reference, or remove the line.`,
      );
    if (ref !== null && format?.refs?.test(ref) === false) {
      const complaint = `is no refund's id, though the file looks like ${format.name}. Export the refunds, or choose the columns yourself.`;
      throw badCell(cell("ref"), complaint, "columns");
    }
    return { ref, key, orderId, paymentId: readIdentifier(cell("payment")) };
  }
}

function indexesOf({ columns, layout: { header } }: Plan): Partial<Record<Field, number>> {
  const refuse = (message: string) => new Unreadable(message, "columns");
  const names = header.map(plainName);
  const indexes: Partial<Record<Field, number>> = {};
  for (const field of FIELDS) {
    const name = columns[field];
    if (!name) continue;
    const index = names.indexOf(plainName(name));
    if (index === -1)
      throw refuse(`The file has no column ${quoted(name)}. It has ${header.map(quoted).join(", ")}.`);
    if (index !== names.lastIndexOf(plainName(name)))
      throw refuse(`Two columns are called ${quoted(name)}. Rename one of them.`);
    if (Object.values(indexes).includes(index))
      throw refuse(`The column ${quoted(name)} is chosen twice. Choose it once.`);
    indexes[field] = index;
  }

  const missing = (["amount", "date"] as const).find((field) => !columns[field]);
  if (missing) throw refuse(`Choose the column that holds the ${FIELD_LABELS[missing].toLowerCase()}.`);
  if (!columns.ref && !columns.key && !columns.order)
    throw refuse(
      "No column holds the provider’s reference, our key or the order, and an amount alone matches nothing. Choose one, or export the file with it (Stripe calls it source_id).",
    );
  return indexes;
}
