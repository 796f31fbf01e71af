import { setTimeout as sleep } from "node:timers/promises";
import type { Failure, Result } from "@/lib/core/failure";
import type { ActionTool, Job, Receipt, Reply } from "@/lib/core/tool";

const LOOK_AGAIN_MS = { least: 50, most: 2000 };

/** How a send ended. A job that only a callback would end stays `underway`. */
export type Sent = Reply & { job?: Job };

/** One action with one key, sent and looked up as the ledger would. */
export class Trial {
  constructor(
    readonly tool: ActionTool,
    readonly args: Record<string, unknown>,
    readonly key: string,
    /** The document's own, without the time that a job may take. */
    readonly settleMs: number,
    private readonly tell: (news: string) => void,
  ) {}

  /** Sends once, and follows a job that can be polled to its end. */
  async send(): Promise<Sent> {
    const { tool, args, key } = this;
    const first = await tool.send(args, key, tool.terms.timeoutMs);
    if (first.kind !== "underway" || !tool.poll) return first;

    const { job } = first;
    this.tell(`Following job ${job.id}, for up to ${job.withinMs} ms.`);
    const untilMs = Date.now() + job.withinMs;
    for (;;) {
      await sleep(Math.max(0, Math.min(job.everyMs ?? 0, untilMs - Date.now())));
      const reply = await tool.poll(args, key, job.id);
      const mayYetEnd = reply.kind === "underway" || (reply.kind === "unknown" && reply.failure.retryable);
      if (!mayYetEnd || Date.now() >= untilMs) return { ...reply, job };
    }
  }

  /** Looks until so many records show, or until a look that began after the send had settled. Null with no lookup. */
  async watchFor(count: number, after?: Sent): Promise<Result<Receipt[]> | null> {
    const { lookUp } = this.tool;
    if (!lookUp) return null;
    const waitMs = this.settlingMs(after);
    const untilMs = Date.now() + waitMs;
    if (after) this.tell(`Looking the key up, for up to ${waitMs} ms.`);
    for (;;) {
      const isLast = Date.now() >= untilMs;
      const found = await lookUp(this.args, this.key);
      if (isLast || found.kind === "failed" || found.value.length >= count) return found;
      const pauseMs = Math.min(Math.max(waitMs / 10, LOOK_AGAIN_MS.least), LOOK_AGAIN_MS.most);
      await sleep(Math.max(0, Math.min(pauseMs, untilMs - Date.now())));
    }
  }

  private settlingMs(after: Sent | undefined): number {
    if (!after) return 0;
    return after.kind === "underway" || after.kind === "unknown" ? this.tool.terms.settleMs : this.settleMs;
  }
}

export function explain({ message, cause }: Failure): string {
  return cause ? `${message} (${cause.message})` : message;
}
