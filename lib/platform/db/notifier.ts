import type { Log } from "../log";
import type { Database } from "./client";

export const CHANNEL = "countersign";

/** A screen can wait this long, and a burst of commits then costs one NOTIFY, which takes a global lock. */
const COALESCE_MS = 40;

/** Tells every process that a topic changed. It is only a hint, sent after the commit: listeners reread. */
export class Notifier {
  private readonly pending = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private sending: Promise<void> | undefined;

  constructor(
    private readonly db: Database,
    private readonly log: Log,
  ) {}

  soon(topics: string[]): void {
    for (const topic of topics) this.pending.add(topic);
    this.timer ??= setTimeout(() => void this.flush(), COALESCE_MS);
  }

  now(topics: string[]): void {
    for (const topic of topics) this.pending.add(topic);
    void this.flush();
  }

  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.pending.size > 0) this.sending ??= this.sendPending();
    return this.sending ?? Promise.resolve();
  }

  private async sendPending(): Promise<void> {
    while (this.pending.size > 0) {
      const topics = [...this.pending];
      this.pending.clear();
      await this.db
        .$executeRaw`SELECT pg_notify(${CHANNEL}, topic) FROM unnest(${topics}::text[]) topic`.catch(
        (error) => this.log.warn({ error }, "A notification was lost; polling will cover it"),
      );
    }
    this.sending = undefined;
  }
}
