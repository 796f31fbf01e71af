import { randomUUID } from "node:crypto";
import { ActionRequest, readAccount, readOrderStatus, readProduct } from "@/lib/after-sales/actions";
import { actingFor, previewForCustomer } from "@/lib/services/actions/preview";
import { startForCustomer } from "@/lib/services/actions/start";
import type { Outcome, Report } from "../report";
import { playCases } from "../rig/play-cases";
import { openRigs, type Rig } from "../rig/rig";
import { settle } from "../rig/settle";
import type { Records } from "../rig/shop";
import { isForAnother, type RetailCall, requestOf } from "./calls";
import { compareRecords, groupOf, readTasks, type Task } from "./task";

async function read({ app, agent }: Rig, customerId: string, { name, arguments: given }: RetailCall) {
  const { reader } = await actingFor(app, agent, customerId);
  if (name === "get_user_details") await readAccount(reader);
  if (name === "get_order_details") await readOrderStatus(reader, String(given.order_id));
  if (name === "get_product_details") await readProduct(reader, String(given.product_id));
}

/** As an agent does it for a customer: a preview, its confirmation, and the run. Returns why not, if it is refused. */
async function send(rig: Rig, customerId: string, call: RetailCall): Promise<string | null> {
  const { app, agent } = rig;
  if (isForAnother(call, customerId)) return "It names another customer.";
  const asked = requestOf(call);
  if (!asked) {
    await read(rig, customerId, call);
    return null;
  }
  const request = ActionRequest.safeParse(asked).data;
  if (!request) return "Its arguments do not fit.";
  const preview = await previewForCustomer(app, agent, { customerId, request });
  if (preview.kind === "refused") return preview.reason;
  await startForCustomer(app, agent, { customerId, request: preview.request, key: randomUUID() });
  await settle(rig);
  return null;
}

async function playTask(rig: Rig, opening: Records, task: Task): Promise<Outcome> {
  const refused: string[] = [];
  for (const { name, arguments: given } of task.actions) {
    const reason = await send(rig, task.user_id, { name, arguments: given });
    if (reason) refused.push(`${name}: ${reason}`);
  }
  const { passed, expected, actual } = compareRecords(task, opening, await rig.shop.records());
  const about = { id: task.id, measure: "Tasks that end in the expected records", group: groupOf(task) };
  return { ...about, passed, expected, actual: { ...actual, ...(refused.length > 0 && { refused }) } };
}

export async function evaluateRetail(path: string, storeFile: string): Promise<Report> {
  const tasks = readTasks(path);
  const outcomes = await playCases(tasks, (defer) =>
    openRigs({ storeFile, caseCount: tasks.length }, defer, async (rig) => {
      const opening = await rig.shop.records();
      return (task: Task) => playTask(rig, opening, task);
    }),
  );
  return { outcomes };
}
