import { dutiesWithin } from "@/lib/after-sales/duties";
import { DUTIES, Duty } from "@/lib/after-sales/operations";
import { type Actor, authorize } from "../actor";
import type { App } from "../app";
import { readDuties } from "./duties";
import { readHealth } from "./health";

/** Every connector with its state, and who has each duty. */
export async function listConnectors(app: App, actor: Actor) {
  authorize(actor, "connectors.read");
  const { workspaceId } = actor;
  const [names, assigned] = await Promise.all([
    app.connectors.names(workspaceId),
    readDuties(app, workspaceId),
  ]);
  const connectors = await Promise.all(names.map((name) => summarise(app, workspaceId, name)));
  const duties = Duty.options.map((duty) => ({
    duty,
    ...DUTIES[duty],
    holder: connectors.find(({ name }) => name === assigned[duty]) ?? null,
  }));
  return { connectors, duties };
}
export type ConnectorList = Awaited<ReturnType<typeof listConnectors>>;

async function summarise(app: App, workspaceId: string, name: string) {
  const [{ version, config }, { state, latency }] = await Promise.all([
    app.connectors.require(workspaceId, name),
    readHealth(app, workspaceId, name),
  ]);
  return {
    name,
    title: config.title,
    version,
    protocol: config.protocol.type,
    state,
    p95Ms: latency.p95Ms,
    canTake: dutiesWithin(config),
  };
}
