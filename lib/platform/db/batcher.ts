import { setTimeout as sleep } from "node:timers/promises";
import { isPassingDatabaseError } from "./errors";

/** One statement runs while the next is being prepared. More only made the batches smaller. */
const MOST_IN_FLIGHT = 2;
const LARGEST_BATCH = 128;

/** Rides out a restart of the database, and gives up after about eight seconds. */
const RETRY_DELAYS_MS = [10, 100, 400, 1000, 2000, 4000];

type Waiting<Item, Answer> = { item: Item; resolve(answer: Answer): void; reject(error: unknown): void };

/**
 * Group commit. There is no timer: a batch is whatever queued while earlier statements ran, so a busy
 * system shares each statement widely and an idle one waits for nothing.
 */
export class Batcher<Item, Answer> {
  private readonly queue: Waiting<Item, Answer>[] = [];
  private inFlight = 0;
  private scheduled = false;

  /** `execute` answers in the order of its items. It must be safe to repeat: an acknowledgement can be lost. */
  constructor(private readonly execute: (items: Item[]) => Promise<Answer[]>) {}

  submit(item: Item): Promise<Answer> {
    return new Promise((resolve, reject) => {
      this.queue.push({ item, resolve, reject });
      this.schedule();
    });
  }

  private schedule(): void {
    if (this.scheduled || this.inFlight >= MOST_IN_FLIGHT || this.queue.length === 0) return;
    this.scheduled = true;
    // After the promises now pending, so that all whom the last batch released can join this one.
    setImmediate(() => void this.flush());
  }

  private async flush(): Promise<void> {
    this.scheduled = false;
    this.inFlight += 1;
    const batch = this.queue.splice(0, LARGEST_BATCH);
    this.schedule();
    await this.send(batch, 0);
    this.inFlight -= 1;
    this.schedule();
  }

  private async send(batch: Waiting<Item, Answer>[], retries: number): Promise<void> {
    try {
      const answers = await this.execute(batch.map(({ item }) => item));
      if (answers.length !== batch.length) throw new Error("A batch was not answered item by item");
      for (const [index, answer] of answers.entries()) batch[index]?.resolve(answer);
    } catch (error) {
      const passing = isPassingDatabaseError(error);
      if (passing && retries < RETRY_DELAYS_MS.length) {
        await sleep(RETRY_DELAYS_MS[retries]);
        await this.send(batch, retries + 1);
      } else if (!passing && batch.length > 1) {
        // One item's bad data must not fail its neighbours.
        const half = Math.ceil(batch.length / 2);
        await this.send(batch.slice(0, half), 0);
        await this.send(batch.slice(half), 0);
      } else {
        for (const waiting of batch) waiting.reject(error);
      }
    }
  }
}
