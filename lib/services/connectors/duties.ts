import { z } from "zod";
import { DUTIES_NAME, Duties, dutiesWithin } from "@/lib/after-sales/duties";
import { DUTIES, Duty } from "@/lib/after-sales/operations";
import { Name } from "@/lib/core/identifier";
import { topics } from "@/lib/runtime/topics";
import { type Actor, actorRef, authorize } from "../actor";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";
import { findConnector } from "./find";

export async function readDuties(app: App, workspaceId: string): Promise<Duties> {
  return (await app.duties.latest(workspaceId, DUTIES_NAME)) ?? {};
}

export async function dutiesHeldBy(app: App, workspaceId: string, connector: string): Promise<Duty[]> {
  const assigned = await readDuties(app, workspaceId);
  return Duty.options.filter((duty) => assigned[duty] === connector);
}

const Assignment = z.strictObject({ duty: Duty, connector: Name.nullable() });
export type Assignment = z.input<typeof Assignment>;

/** Gives a duty to a connector, or to none. A run that has used the one before stays with it. */
export async function assignDuty(app: App, actor: Actor, input: unknown): Promise<void> {
  authorize(actor, "connectors.edit");
  const { duty, connector } = parseInput(Assignment, input);
  const { workspaceId } = actor;
  if (connector) {
    const { config } = await findConnector(app, workspaceId, connector);
    if (!dutiesWithin(config).includes(duty))
      throw new ServiceError(
        "invalid",
        `For this, ${config.title} needs ${DUTIES[duty].needs.join(" and ")}.`,
      );
  }
  await app.duties.revise(workspaceId, DUTIES_NAME, actorRef(actor), (assigned) => ({
    ...Duties.parse(assigned ?? {}),
    [duty]: connector ?? undefined,
  }));
  app.notifier.soon([topics.connectors(workspaceId)]);
}
