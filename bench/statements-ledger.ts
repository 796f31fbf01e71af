import { hash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { toMajorUnits } from "@/lib/core/money";
import type { App } from "@/lib/services/app";

const START = "2025-01-01T00:00:00Z";
const SECONDS_APART = 20;
const LINE_BYTES = 68;
const LINES_PER_CHUNK = 1000;

export const linesIn = (megabytes: number) => Math.floor((megabytes * 1024 * 1024) / LINE_BYTES) - 1;

/** Refunds 1 to `count`, written straight to the tables with only what matching reads. */
export async function fillLedger(app: App, workspaceId: string, count: number): Promise<void> {
  await app.db.$executeRaw`
    WITH run AS (
      INSERT INTO runs (
        workspace_id, id, request_id, trace_id, workflow, workflow_version, started_by, input, input_salt, input_hash,
        status, standing, step, progress, event_sequence, event_hash, created_at, updated_at
      )
      VALUES (
        ${workspaceId}::uuid, gen_random_uuid(), 'bench', gen_random_uuid(), 'refund', 1, 'bench', '{}', '', '',
        'DECLINED', 'stopped', 'notify', '{}', 0, '', now(), now()
      )
      RETURNING workspace_id, id
    ), paid AS (
      SELECT run.*, 'cs_' || md5(n::text) AS key, 're_' || left(md5(n::text), 24) AS ref, 'W' || 1000000 + n AS order_id,
        1000 + n % 9000 AS amount, ${START}::text::timestamptz + n * ${SECONDS_APART}::int * interval '1 second' AS at
      FROM run, generate_series(1, ${count}::int) n
    ), booked AS (
      INSERT INTO payouts (
        workspace_id, effect_key, run_id, order_id, reason, store_credit, currency, amount_minor,
        tax_minor, shipping_minor, fees_minor, approvers, requested_at, opened_at, accepted_at, settled_at
      )
      SELECT workspace_id, key, id, order_id, 'other', false, 'USD', amount, 0, 0, 0, 'policy', at, at, at, at FROM paid
    )
    INSERT INTO effects (
      workspace_id, key, run_id, step, position, tool, request, request_salt, request_hash,
      amount_minor, currency, terms, status, settlement, provider_ref, delivery, created_at, updated_at
    )
    SELECT workspace_id, key, id, 'refund', 0, 'refund', '{}', '', '',
      amount, 'USD', '{}', 'SUCCEEDED', 'settled', ref, '{}', at, at
    FROM paid`;
  await app.db.$executeRaw`ANALYZE`;
}

/** The provider's side of the same refunds, and of further ones that the ledger lacks. */
export async function writeStatement(path: string, count: number): Promise<void> {
  function line(n: number): string {
    const ref = `re_${hash("md5", String(n)).slice(0, 24)}`;
    const at = new Date(Date.parse(START) + n * SECONDS_APART * 1000).toISOString().replace(".000", "");
    return `${ref},W${1_000_000 + n},${toMajorUnits(1000 + (n % 9000), "USD")},USD,${at}\n`;
  }
  function* chunks() {
    yield "id,order_id,amount,currency,created\n";
    for (let done = 0; done < count; done += LINES_PER_CHUNK)
      yield Array.from({ length: Math.min(LINES_PER_CHUNK, count - done) }, (_, index) =>
        line(done + index + 1),
      ).join("");
  }
  await pipeline(chunks(), createWriteStream(path));
}
