import { DUTIES_NAME } from "@/lib/after-sales/duties";
import { authorize, type Staff } from "../actor";
import type { App } from "../app";
import { readConnections } from "./connections";
import { examineDuty } from "./duty-step";
import { leavesNothingToDo, stepOf } from "./finding";
import { mailStep } from "./mail-step";
import { payerStep } from "./payer-step";
import { refundStep } from "./refund-step";
import { scopesStep } from "./scopes-step";
import { webhooksStep } from "./webhooks-step";

/** The way from an empty install to a first refund. Nothing is ticked: each step is read from what is so now. */
export async function readChecklist(app: App, staff: Staff) {
  authorize(staff, "set_up.manage");
  const { workspaceId } = staff;
  const db = app.workspace(workspaceId);
  const connections = await readConnections(app, workspaceId);
  const duties = (await app.duties.latest(workspaceId, DUTIES_NAME)) ?? {};

  const shop = stepOf([examineDuty(connections, duties, "orders")]);
  const payer = payerStep(connections, duties);
  const [webhooks, mail, refund, apiKeys] = await Promise.all([
    webhooksStep(app, workspaceId, connections),
    mailStep(db, staff, connections, duties),
    refundStep(db, leavesNothingToDo(shop.state) && leavesNothingToDo(payer.state)),
    db.apiKey.count(),
  ]);

  const steps = { shop, payer, scopes: scopesStep(connections), webhooks, mail, refund };
  const states = Object.values(steps).map(({ state }) => state);
  return {
    steps,
    progress: { done: states.filter(leavesNothingToDo).length, of: states.length },
    finished: refund.state === "done",
    /** Beside the steps, since no refund waits for it. */
    helpdesk: examineDuty(connections, duties, "helpdesk"),
    apiKeys,
  };
}
export type Checklist = Awaited<ReturnType<typeof readChecklist>>;
