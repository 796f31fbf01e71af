import { z } from "zod";
import { Name } from "@/lib/core/identifier";
import { topics } from "@/lib/runtime/topics";
import { type Actor, actorRef, authorize } from "../actor";
import type { App } from "../app";
import { parseInput } from "../service-error";
import { findConnector } from "./find";
import { switchOn } from "./switch-on";

const Setting = z.strictObject({ connector: Name, on: z.boolean() });
export type SwitchSetting = z.input<typeof Setting>;

/** One that is switched off keeps its duties, and the runs that need it wait. */
export async function setSwitch(app: App, actor: Actor, input: unknown): Promise<void> {
  authorize(actor, "connectors.edit");
  const { connector, on } = parseInput(Setting, input);
  const { workspaceId } = actor;
  await findConnector(app, workspaceId, connector);
  if (on) await switchOn(app, workspaceId, connector, actorRef(actor));
  else await app.switchboard.setSwitch(workspaceId, connector, false, actorRef(actor));
  app.notifier.soon([topics.connectors(workspaceId)]);
}
