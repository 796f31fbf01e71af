import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { readTrackers } from "@/lib/after-sales/actions";
import { isEnding } from "@/lib/core/run-status";
import { confirmArrival } from "@/lib/services/actions/goods-arrived";
import { previewForCustomer } from "@/lib/services/actions/preview";
import { startForCustomer } from "@/lib/services/actions/start";
import { eventually, openDemo } from "./harness";

export const MAYA = "maya_okafor";
export const OFFICE = { line1: "400 Commerce Street", city: "Austin", postal_code: "78704", country: "USA" };

/** The demo, with an agent who acts for a customer. */
export async function openActions(options = {}) {
  const t = await openDemo(options);
  const { orders } = (await t.shop.get(`/api/customers/${MAYA}/orders`)).body;

  const start = async (request, customerId = MAYA, locale = "en") =>
    (await startForCustomer(t.app, t.staff.agent, { customerId, request, locale, key: randomUUID() })).id;

  /** Approves whatever the run asks, until it ends or waits for goods that do not come. */
  const finish = (id: string, { goods = true } = {}) =>
    eventually(async () => {
      const { status, setback } = await t.runRow(id);
      const approval = await t.app.db.approval.findFirst({ where: { runId: id, status: "PENDING" } });
      for (const lead of approval ? [t.staff.lead, t.staff.lead2].slice(0, approval.approversNeeded) : [])
        await t.decide(lead, approval);
      if (status === "WAITING_INPUT" && goods) await confirmArrival(t.app, t.staff.agent, { runId: id });
      expect(isEnding(status) || (status === "WAITING_INPUT" && !goods), `${status} ${setback}`).toBe(true);
      return t.getRun(id);
    });

  return {
    ...t,
    start,
    finish,
    /** A skillet at 58.00 and socks at 21.00. */
    pending: orders?.find(({ status }) => status === "pending"),
    /** A kettle at 68.00, a blanket and a brass lantern at 74.00, less a tenth. */
    delivered: orders?.find(({ discount }) => discount),
    preview: (request, customerId = MAYA, locale = "en") =>
      previewForCustomer(t.app, t.staff.agent, { customerId, request, locale }),
    tracker: async (id: string, locale = "en") =>
      (await readTrackers(t.app.workspace(t.workspaceId), MAYA, [id], locale))[id],
    store: async () => (await t.shop.get("/_store")).body,
    changes: async () => (await t.shop.get("/_writes")).body.writes.flatMap(({ change }) => change ?? []),
  };
}
