import type { Pins } from "@/lib/core/run";
import type { Switchboard } from "./switchboard";

/** Offers each operation under its own name, from the first connector that is switched on and has it. */
export function bareTools(switchboard: Switchboard) {
  return async (workspaceId: string, operation: string, pins: Pins) => {
    const pinned = await switchboard.pin(workspaceId, operation, pins, async () => {
      for (const name of await switchboard.switchedOn(workspaceId)) {
        if ((await switchboard.open(workspaceId, name))?.tool(operation)) return name;
      }
      return undefined;
    });
    const tool = pinned?.connector.tool(operation);
    return pinned && tool ? { tool, pins: pinned.pins } : null;
  };
}
