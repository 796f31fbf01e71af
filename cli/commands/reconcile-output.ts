import { VERDICT_LABELS, VERDICTS } from "@/lib/after-sales/statements/verdicts";
import { formatMoney, type Money } from "@/lib/core/money";
import type { App } from "@/lib/services/app";
import type { Progress } from "@/lib/services/statements/import";
import { describeLines, readLines } from "@/lib/services/statements/lines";
import type { Preview } from "@/lib/services/statements/preview";
import { coversOf, findStatement, totalsOf } from "@/lib/services/statements/summary";
import { table } from "../table";

const EXCEPTIONS_SHOWN = 20;
const CLEAR_LINE = "\r\x1b[2K";

const count = (number: number) => number.toLocaleString("en");
const amount = (money: Money | null) => (money ? formatMoney(money.amountMinor, money.currency) : "");

/** A terminal sees it, and a pipe or a log does not. With nothing to show, it clears the line. */
export function showProgress(progress?: Progress): void {
  if (!process.stderr.isTTY) return;
  process.stderr.write(CLEAR_LINE);
  if (progress?.stage === "checking") process.stderr.write(`Checked ${count(progress.rows)} rows`);
  if (progress?.stage === "matching")
    process.stderr.write(`Sorted ${count(progress.done)} of ${count(progress.total)} lines`);
}

export async function printResult(
  app: App,
  workspaceId: string,
  { id, isRepeat }: { id: string; isRepeat: boolean },
  asJson?: boolean,
): Promise<void> {
  const db = app.workspace(workspaceId);
  const totals = await totalsOf(db, id);
  if (asJson)
    return console.log(
      JSON.stringify(Object.fromEntries(VERDICTS.map((kind) => [kind, totals[kind].lines]))),
    );

  const statement = await findStatement(db, id);
  if (isRepeat) console.log("This file was imported before, so nothing has changed.");
  console.log(`${statement.fileName} covers ${coversOf(statement, await app.timeZoneOf(workspaceId))}.`);
  if (statement.otherRows > 0) console.log(`Rows that are not refunds: ${count(statement.otherRows)}.`);
  if (totals.set_aside.lines > 0)
    console.log(`Set aside, as failed or of another period: ${count(totals.set_aside.lines)}.`);

  const open = await readLines(app, workspaceId, { statement: id, show: "open" }, EXCEPTIONS_SHOWN + 1);
  if (open.length > 0) {
    const rows = (await describeLines(app, workspaceId, open.slice(0, EXCEPTIONS_SHOWN))).map((row) => [
      VERDICT_LABELS[row.verdict],
      String(row.lineNumber ?? ""),
      row.ref ?? "",
      row.order ?? "",
      amount(row.theirs),
      amount(row.ours),
    ]);
    console.log(`\n${table([["Open", "Line", "Reference", "Order", "Theirs", "Ours"], ...rows])}`);
  }
  if (open.length > EXCEPTIONS_SHOWN) console.log("  The rest are in the console, under Reconciliation.");

  const kinds = VERDICTS.map((kind) => {
    const { lines, amounts } = totals[kind];
    return [VERDICT_LABELS[kind], count(lines), amounts.map(amount).join(" · ")];
  });
  console.log(`\n${table(kinds)}`);
}

export function printPreview(preview: Preview, asJson?: boolean): void {
  if (asJson) {
    console.log(JSON.stringify(preview));
    return;
  }
  const { format, isProposed, mapping, rows, counts } = preview;
  const flags = Object.entries(mapping.columns).map(([field, header]) => {
    const setting = `${field}=${header.replaceAll(/\p{Cc}/gu, " ")}`;
    return `--column ${/^[\w=.-]+$/.test(setting) ? setting : `'${setting.replaceAll("'", "'\\''")}'`}`;
  });
  console.log(format ? `Read as ${format}:` : `${isProposed ? "Proposed" : "Chosen"} columns:`);
  console.log(`  ${flags.join(" ")}`);
  const read = rows.map((row) => [
    String(row.lineNumber),
    row.ref ?? row.key ?? "",
    row.orderId ?? "",
    amount(row),
    row.when,
    row.part === "failed" ? "failed" : "",
  ]);
  if (read.length > 0) console.log(`\n${table([["Line", "Reference", "Order", "Amount", "Date"], ...read])}`);
  if (counts)
    console.log(
      `\nRefunds: ${count(counts.refunds)}. Other rows: ${count(counts.otherRows)}. Nothing was imported.`,
    );
}
