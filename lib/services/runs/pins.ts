import type { Pins } from "@/lib/core/run";
import { type Actor, can } from "../actor";
import type { App } from "../app";

/** Each connector that a run has pinned, once, however many duties it has. */
export function describePins(app: App, actor: Actor, pins: Pins) {
  const versions = new Map(Object.values(pins).map(({ connector, version }) => [connector, version]));
  return Promise.all(
    [...versions].map(async ([name, version]) => {
      const current = await app.connectors.latest(actor.workspaceId, name);
      const latest = Math.max(current?.version ?? 0, version);
      return {
        name,
        title: current?.config.title ?? name,
        version,
        latest,
        mayOpen: can(actor, "connectors.read"),
        mayMove: latest > version && can(actor, "connectors.edit"),
      };
    }),
  );
}
