import { hashValue } from "@/lib/core/hash";
import type { Entry } from "../line";
import type { Choices, Mapping } from "./choices";
import { plainName, proposeColumns, recognise } from "./formats";
import { LineReader, type Moment, type Plan } from "./line-reader";
import { findLayout, rowsOf } from "./table";
import { badCell, Unreadable } from "./unreadable";

const ROWS_PER_REPORT = 20_000;

type Surroundings = {
  /** For times that state none, unless the choices name another. */
  timeZone: string;
  recall(shape: string): Promise<Mapping | null>;
};

/** What a whole file holds. `first` and `last` are null when no row has a date. */
export type Survey = { refunds: number; otherRows: number; first: Moment | null; last: Moment | null };

/** Works out how a file is to be read: as a person has chosen, as remembered, or as a known export. */
export async function planReading(file: Blob, choices: Choices, { timeZone, recall }: Surroundings) {
  const layout = await findLayout(file);
  const shape = hashValue(layout.header.map(plainName).filter(Boolean).sort());
  const remembered = await recall(shape);
  const known = recognise(layout.header);
  const base: Mapping | undefined = remembered ?? (known && { columns: known.columns });

  const chosen = Object.entries({ ...base?.columns, ...choices.columns }).filter(([, name]) => name);
  const isProposed = !base && !choices.columns;
  const { currency, unit, refundType, failedStatus } = { ...base, ...choices };
  const columns = isProposed ? proposeColumns(layout.header) : Object.fromEntries(chosen);
  const mapping: Mapping = { columns, currency, unit: unit ?? "major", refundType, failedStatus };

  const isAsKnown = known !== undefined && hashValue(columns) === hashValue(known.columns);
  const format = isAsKnown ? known : undefined;
  const plan: Plan = {
    ...choices,
    ...mapping,
    layout,
    format,
    timeZone: choices.timeZone ?? timeZone,
    isUnitPresumed: !unit,
  };
  return { plan, mapping, shape, isProposed, isRemembered: remembered !== null };
}

/** A file under a plan. Its entries may be taken only once `check` has passed. */
export class StatementFile {
  private readonly reader: LineReader;

  constructor(
    private readonly file: Blob,
    private readonly plan: Plan,
  ) {
    this.reader = new LineReader(plan);
  }

  /** Reads every row, and throws at the first that is wrong or stays in doubt. */
  async check(onRows?: (rows: number) => void): Promise<Survey> {
    const survey = await this.survey(onRows);
    const { decimal, dateOrder } = this.reader.conventions;
    if ([decimal.conclude(), dateOrder.conclude()].includes(true)) return this.check(onRows);

    const { columns, format, sign, isUnitPresumed } = this.plan;
    const { perhapsMinor } = this.reader;
    if (perhapsMinor && isUnitPresumed && !decimal.settled) {
      const complaint = "could be in major or minor units, and no amount has decimals. Choose the unit.";
      throw badCell(perhapsMinor, complaint, "unit");
    }
    // A provider's list of all transactions may well hold no refund. Any other has been misunderstood.
    const mayHoldNone = format?.needs.includes("type") && !sign;
    if (survey.refunds > 0 || survey.first === null || mayHoldNone) return survey;
    throw columns.type && !sign
      ? new Unreadable("No row is a refund. Name what the kind of row says of one.", "refundType")
      : new Unreadable("No row is a refund. Check which sign refunds have.", "sign");
  }

  async *entries(): AsyncGenerator<Entry> {
    for await (const row of rowsOf(this.file, this.plan.layout)) {
      const { entry } = this.reader.read(row);
      if (entry) yield entry;
    }
  }

  private async survey(onRows?: (rows: number) => void): Promise<Survey> {
    const survey: Survey = { refunds: 0, otherRows: 0, first: null, last: null };
    for await (const row of rowsOf(this.file, this.plan.layout)) {
      const { entry, moment } = this.reader.read(row);
      if (entry) survey.refunds += 1;
      else survey.otherRows += 1;
      if (moment && moment.atMs <= (survey.first ?? moment).atMs) survey.first = moment;
      if (moment && moment.atMs >= (survey.last ?? moment).atMs) survey.last = moment;
      const rows = survey.refunds + survey.otherRows;
      if (rows % ROWS_PER_REPORT === 0) onRows?.(rows);
    }
    return survey;
  }
}
