import { randomUUID } from "node:crypto";
import type { Product } from "./product";

/** The product's API and its sandbox's switches, as an outside script would call them. */
export function clientOf(product: Product) {
  async function call(url: string, init: RequestInit = {}) {
    const response = await fetch(url, init);
    return { status: response.status, headers: response.headers, body: await response.json() };
  }
  const authorization = `Bearer ${product.api_key}`;

  function post(body: unknown, headers: Record<string, string | undefined> = {}) {
    const all = Object.entries({ authorization, "idempotency-key": randomUUID(), ...headers });
    return call(`${product.url}/api/v1/runs`, {
      method: "POST",
      headers: all.filter(([, value]) => value !== undefined),
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
  }

  const shop = (method: string, path: string, body?: object) =>
    call(product.sandbox_url + path, { method, body: JSON.stringify(body) });

  return {
    post,
    refund: (input: object, key: string = randomUUID()) =>
      post({ workflow: "refund", input }, { "idempotency-key": key }),
    get: (id: string, headers: Record<string, string> = { authorization }) =>
      call(`${product.url}/api/v1/runs/${id}`, { headers }),
    setFaults: (faults: object) => shop("PUT", "/_faults", faults),
    placeOrder: async (order: object) => (await shop("POST", "/_orders", order)).body.order,
    books: async () => (await shop("GET", "/_books")).body.refunds,
  };
}
