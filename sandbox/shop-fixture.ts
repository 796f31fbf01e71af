import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { type SandboxOptions, startSandbox } from "./server";

export const API_KEY = "the-test-shop-key";

export async function scratchDirectory(): Promise<string> {
  const directory = await mkdtemp(join(tmpdir(), "sandbox-"));
  onTestFinished(() => rm(directory, { recursive: true, force: true }));
  return directory;
}

/** A real shop on a free port, closed when the test ends. */
export async function openShop(options: Partial<SandboxOptions> = {}) {
  const dataDir = options.dataDir ?? (await scratchDirectory());
  const sandbox = await startSandbox({ port: 0, apiKey: API_KEY, ...options, dataDir });
  onTestFinished(sandbox.close);
  return { ...sandbox, ...shopClient(sandbox.url), dataDir };
}

export function shopClient(url: string) {
  async function send(method: string, path: string, body?: unknown, headers: Record<string, string> = {}) {
    const response = await fetch(url + path, {
      method,
      headers: { authorization: `Bearer ${API_KEY}`, ...headers },
      body: JSON.stringify(body),
    });
    return { status: response.status, headers: response.headers, body: await response.json() };
  }
  const get = (path: string) => send("GET", path);

  /** Places an order of one item at 5,000 minor units, and returns it with a valid request for a refund. */
  async function placeOrder(fields: object = {}) {
    const items = [{ item_id: "lamp", title: "Lamp", unit_price: 5000 }];
    const { order } = (await send("POST", "/_orders", { customer_id: "ada", items, ...fields })).body;
    const request = {
      order_id: order.id,
      payment_id: order.payments[0].id,
      amount: 1200,
      currency: order.currency,
      reason: "damaged",
      reference: "effect-1",
      items: [{ item_id: "lamp", amount: 1200 }],
    };
    return { order, request };
  }

  return {
    send,
    get,
    placeOrder,
    refund: (request: object, key: string) =>
      send("POST", "/api/refunds", request, { "idempotency-key": key }),
    setFaults: (setting: object) => send("PUT", "/_faults", setting),
    paidOut: async () => (await get("/_books")).body.refunds,
  };
}
