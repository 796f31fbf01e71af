import { EventEmitter } from "node:events";
import pg from "pg";
import type { Log } from "../log";
import { CHANNEL } from "./notifier";

const RECONNECT_MS = 500;

/** A process's one LISTEN connection. It is a direct one, because poolers drop notifications. */
export class Listener {
  private readonly topics = new EventEmitter().setMaxListeners(0);
  private client: pg.Client | undefined;
  private connecting: Promise<void> | undefined;
  private reconnect: NodeJS.Timeout | undefined;

  constructor(
    private readonly databaseUrl: string,
    private readonly log: Log,
  ) {}

  /** Resolves, with the way to unsubscribe, once no later change can be missed. */
  async subscribe(topic: string, onChange: () => void): Promise<() => void> {
    this.connecting ??= this.connect();
    await this.connecting;
    this.topics.on(topic, onChange);
    return () => this.topics.off(topic, onChange);
  }

  /** Wakes this process's own subscribers, without the trip through the database. */
  emit(topic: string): void {
    this.topics.emit(topic);
  }

  async close(): Promise<void> {
    await this.connecting;
    clearTimeout(this.reconnect);
    const { client } = this;
    this.client = undefined;
    await client?.end();
  }

  private async connect(): Promise<void> {
    const client = new pg.Client({
      connectionString: this.databaseUrl,
      keepAlive: true,
      connectionTimeoutMillis: 5000,
    });
    this.client = client;
    client.on("notification", ({ payload }) => this.emit(payload ?? ""));
    client.on("error", (error) => this.replace(client, error));
    try {
      await client.connect();
      await client.query(`LISTEN ${CHANNEL}`);
      // Anything may have changed while nobody was listening.
      for (const topic of this.topics.eventNames()) this.topics.emit(topic);
    } catch (error) {
      this.replace(client, error);
    }
  }

  private replace(client: pg.Client, error: unknown): void {
    if (this.client !== client) return;
    this.log.warn({ error }, "Lost the connection for notifications");
    this.client = undefined;
    void client.end();
    this.reconnect = setTimeout(() => {
      this.connecting = this.connect();
    }, RECONNECT_MS);
  }
}
