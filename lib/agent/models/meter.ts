import { type Failed, type Failure, ok, type Result } from "@/lib/core/failure";
import { hashValue } from "@/lib/core/hash";
import type { Transaction } from "@/lib/platform/db/client";
import type { DatabaseClock } from "@/lib/platform/db/clock";
import type { WorkspaceScope } from "@/lib/platform/db/scope";
import type { Caps, ModelServer } from "../model-choice";
import type { Reply } from "./exchange";
import { isOutage, modelFailure } from "./failures";

const DAY_MS = 86_400_000;
const MICROS_PER_DOLLAR = 1_000_000;
const REST_MS = 30_000;
const LONGEST_REST_MS = 600_000;

/** After this many outages in a row, a server is taken to be staying down. */
const OUTAGES_TO_BE_DOWN = 3;

/** The provider may have done the work, and billed it, so these keep what was set aside for them. */
const MAY_BE_BILLED = ["model_timeout", "model_paused", "model_unreadable"];

/** Whose call it is. */
export type Account = { workspaceId: string; conversationId?: string };
export type Purpose = "chat" | "compaction" | "decision" | "test";
type Usage = { inputTokens: number; outputTokens: number };

export function originOf({ provider, base_url, model, api_key }: ModelServer): string {
  return hashValue({ provider, base_url, model, api_key }).slice(0, 16);
}

/** Dollars for a million tokens are millionths of a dollar for one. */
function priced({ prices }: ModelServer, { inputTokens, outputTokens }: Usage) {
  const costMicros = prices ? Math.ceil(inputTokens * prices.input + outputTokens * prices.output) : null;
  return { inputTokens, outputTokens, costMicros };
}

async function spentSince(db: Transaction, sinceMs: number, conversationId?: string) {
  const { _sum, _count } = await db.modelCall.aggregate({
    where: { conversationId, startedAt: { gte: new Date(sinceMs) } },
    _sum: { inputTokens: true, outputTokens: true, costMicros: true },
    _count: { _all: true, costMicros: true },
  });
  return {
    calls: _count._all,
    unpricedCalls: _count._all - _count.costMicros,
    inputTokens: _sum.inputTokens ?? 0,
    outputTokens: _sum.outputTokens ?? 0,
    usd: Number(_sum.costMicros ?? 0) / MICROS_PER_DOLLAR,
  };
}

/** Records every call. The caps and each server's health are read from that record, so all processes agree. */
export class Meter {
  constructor(
    private readonly workspace: WorkspaceScope,
    private readonly clock: DatabaseClock,
  ) {}

  today(workspaceId: string) {
    return spentSince(this.workspace(workspaceId), this.midnightMs());
  }

  /** The cap that a call of this size would pass, or null. */
  async capPassed(
    { workspaceId, conversationId }: Account,
    caps: Caps,
    server: ModelServer,
    usage: Usage,
    db: Transaction = this.workspace(workspaceId),
  ): Promise<Failed | null> {
    const usd = (priced(server, usage).costMicros ?? 0) / MICROS_PER_DOLLAR;
    const tokens = usage.inputTokens + usage.outputTokens;
    const passes = (spent: Usage & { usd: number }, mostTokens: number, mostUsd: number) =>
      spent.inputTokens + spent.outputTokens + tokens > mostTokens || spent.usd + usd > mostUsd;

    if (passes(await spentSince(db, this.midnightMs()), caps.day_tokens, caps.day_usd))
      return modelFailure("model_cap_day");
    if (!conversationId) return null;
    // A customer has one conversation for good, so its cap looks back a day.
    const own = await spentSince(db, this.clock.nowMs() - DAY_MS, conversationId);
    const isPassed = passes(own, caps.conversation_tokens, caps.conversation_usd);
    return isPassed ? modelFailure("model_cap_conversation") : null;
  }

  /** Sets aside the most that a call can use, under a lock, so that calls made together cannot pass a cap. */
  open(account: Account, purpose: Purpose, caps: Caps | null, server: ModelServer, most: Usage) {
    const { workspaceId } = account;
    return this.workspace(workspaceId).$transaction(async (tx): Promise<Result<string>> => {
      await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`model:${workspaceId}`}, 0))`;
      const passed = caps && (await this.capPassed(account, caps, server, most, tx));
      if (passed) return passed;
      const call = { purpose, model: server.model, origin: originOf(server), ...priced(server, most) };
      const startedAt = new Date(this.clock.nowMs());
      return ok((await tx.modelCall.create({ data: { ...account, ...call, startedAt } })).id);
    });
  }

  async close(workspaceId: string, id: string, server: ModelServer, result: Result<Reply>): Promise<void> {
    const data =
      result.kind === "ok"
        ? { outcome: "ok", ...priced(server, result.value) }
        : await this.failedCall(workspaceId, server, result.failure);
    await this.workspace(workspaceId).modelCall.update({ where: { id }, data });
  }

  async health(workspaceId: string, server: ModelServer) {
    const latest = await this.workspace(workspaceId).modelCall.findMany({
      where: { origin: originOf(server), outcome: { not: null } },
      orderBy: [{ startedAt: "desc" }, { id: "desc" }],
      take: OUTAGES_TO_BE_DOWN,
    });
    const [last] = latest;
    return {
      lastOutcome: last?.outcome ?? null,
      isFailing: Boolean(last?.restUntil),
      isResting: (last?.restUntil?.getTime() ?? 0) > this.clock.nowMs(),
      staysDown: latest.filter((call) => call.restUntil).length === OUTAGES_TO_BE_DOWN,
    };
  }

  private async failedCall(workspaceId: string, server: ModelServer, failure: Failure) {
    const usage = MAY_BE_BILLED.includes(failure.code)
      ? {}
      : priced(server, { inputTokens: 0, outputTokens: 0 });
    if (!isOutage(failure)) return { outcome: failure.code, ...usage };

    // One passing error is no reason to keep every other customer from the model.
    const isFluke = failure.retryable && !(await this.health(workspaceId, server)).isFailing;
    const restMs = Math.min(failure.retryAfterMs ?? (isFluke ? 0 : REST_MS), LONGEST_REST_MS);
    return { outcome: failure.code, ...usage, restUntil: new Date(this.clock.nowMs() + restMs) };
  }

  private midnightMs(): number {
    return Math.floor(this.clock.nowMs() / DAY_MS) * DAY_MS;
  }
}
