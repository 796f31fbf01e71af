import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import type { FaultSetting, ScriptedFault } from "@/sandbox/faults";
import { freePort } from "@/test/free-port";
import { startChild } from "./child";
import type { Cleanup } from "./cleanup";

const Books = z.object({
  refunds: z.array(z.object({ id: z.string(), order_id: z.string(), amount: z.int(), currency: z.string() })),
});

const Order = z.object({
  id: z.string(),
  customer: z.object({ id: z.string() }),
  total_amount: z.int(),
  refunds: z.array(z.object({ id: z.string(), reference: z.string().nullish() })),
});
export type Order = z.infer<typeof Order>;

const Messages = z.object({
  messages: z.array(z.object({ id: z.string(), reference: z.string(), text: z.string() })),
});

const ANSWER_WITHIN_MS = 60_000;

/** The sandbox in a process of its own, and the drills' way to its books and its faults. */
export async function startShop(bundle: string, apiKey: string, cleanup: Cleanup) {
  const dataDir = await mkdtemp(join(tmpdir(), "countersign-drill-shop-"));
  cleanup.add(() => rm(dataDir, { recursive: true }));
  const port = await freePort();
  const options = JSON.stringify({ port, dataDir, apiKey });
  const child = startChild<{ ready?: true }>(bundle, { SANDBOX_OPTIONS: options });
  cleanup.add(child.kill);
  await child.heard("the shop to open", ({ ready }) => ready === true);
  const url = `http://127.0.0.1:${port}`;
  let customers = 0;

  async function call(method: string, path: string, body?: object): Promise<unknown> {
    const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
    const response = await fetch(url + path, { method, body: JSON.stringify(body), signal });
    if (!response.ok) throw new Error(`The shop refused ${method} ${path}: ${await response.text()}`);
    return response.json();
  }

  return {
    url,
    books: async () => Books.parse(await call("GET", "/_books")).refunds,
    orders: async () => z.object({ orders: z.array(Order) }).parse(await call("GET", "/_orders")).orders,
    messages: async () => Messages.parse(await call("GET", "/_messages")).messages,

    /** Keys are off unless they are asked for, so that nothing at the shop hides a repeat. */
    setFaults: (setting: Partial<FaultSetting> = {}) =>
      call("PUT", "/_faults", { idempotency: false, ...setting }),
    failNext: (fault: ScriptedFault["fault"], { times = 1, method = "POST", path = "/api/refunds" } = {}) =>
      call("POST", "/_faults/next", { fault, times, method, path }),

    /** In dollars and one payment, with a line for each price. Its customer is new, and has a whole allowance. */
    async placeOrder(...prices: number[]): Promise<Order> {
      customers += 1;
      const items = prices.map((unit_price, index) => ({ title: `Article ${index + 1}`, unit_price }));
      const placed = await call("POST", "/_orders", { customer_id: `customer_${customers}`, items });
      return z.object({ order: Order }).parse(placed).order;
    },
  };
}

export type Shop = Awaited<ReturnType<typeof startShop>>;
