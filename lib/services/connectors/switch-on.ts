import { DUTIES_NAME, Duties, dutiesWithin } from "@/lib/after-sales/duties";
import type { App } from "../app";

/** Lets a connector send. It takes on each duty that it can and that nobody has, and takes none from another. */
export async function switchOn(app: App, workspaceId: string, name: string, by: string): Promise<void> {
  const { config } = await app.connectors.require(workspaceId, name);
  await app.switchboard.setSwitch(workspaceId, name, true, by);
  const offered = Object.fromEntries(dutiesWithin(config).map((duty) => [duty, name]));
  await app.duties.revise(workspaceId, DUTIES_NAME, by, (assigned) => ({
    ...offered,
    ...Duties.parse(assigned ?? {}),
  }));
}
