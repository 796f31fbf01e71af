import { randomUUID } from "node:crypto";
import { z } from "zod";
import { vaultName } from "@/lib/connectors/identity/keyring";
import { actorRef, authorize, type Staff } from "../actor";
import type { App } from "../app";
import { ServiceError } from "../service-error";

const SHOP_TIMEOUT_MS = 5000;

/** Within what the demo's policy lets a new customer have without a person. */
const ITEM = { title: "Stoneware mug", unit_price: 2400 };

const Placed = z.object({ order: z.object({ id: z.string() }) });

/** Starts a real refund of a new order, whose response the sandbox shop will drop once it has paid. */
export async function loseResponse(app: App, staff: Staff): Promise<{ runId: string }> {
  authorize(staff, "runs.read");
  const { workspaceId } = staff;
  const installation = await app.db.installation.findFirst();
  const apiUrl = installation?.demo && (await app.vault.read(workspaceId, vaultName("shop", "url")));
  if (!apiUrl) throw new ServiceError("forbidden", "Only the demo can lose a response on purpose.");

  const shopUrl = new URL(apiUrl).origin;
  const customerId = `visitor_${randomUUID().slice(0, 8)}`;
  const { order } = Placed.parse(
    await post(`${shopUrl}/_orders`, { customer_id: customerId, items: [ITEM] }),
  );
  const fault = { method: "POST", path: "/api/refunds", fault: "drop_response", order_id: order.id };
  await post(`${shopUrl}/_faults/next`, fault);

  const start = await app.startRun({
    workspaceId,
    requestId: `demo:${customerId}`,
    workflow: await app.workflows.require(workspaceId, "refund"),
    input: { customer_id: customerId, order_id: order.id, text: "The mug arrived broken. Please refund it." },
    customerId,
    startedBy: actorRef(staff),
  });
  if (start.kind === "conflict") throw new Error("A new customer already has a run");
  return { runId: start.id };
}

async function post(url: string, body: object): Promise<unknown> {
  const signal = AbortSignal.timeout(SHOP_TIMEOUT_MS);
  const response = await fetch(url, { method: "POST", body: JSON.stringify(body), signal }).catch(() => null);
  if (response?.ok) return response.json();
  throw new ServiceError(
    "unavailable",
    "The sandbox shop did not answer, so no refund was started. Try again.",
  );
}
