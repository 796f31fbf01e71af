import { z } from "zod";
import type { ConnectorConfig } from "@/lib/connectors/document/connector-document";
import type { Switchboard } from "@/lib/connectors/switchboard";
import { Name } from "@/lib/core/identifier";
import type { Pins } from "@/lib/core/run";
import type { Documents } from "@/lib/platform/documents";
import { DUTIES, Duty } from "./operations";

export const DUTIES_NAME = "default";

/** Which connector has which duty. A duty never passes to another by itself: while its connector is off, runs wait. */
export const Duties = z.partialRecord(Duty, Name);
export type Duties = z.infer<typeof Duties>;

export function compileDuties(_name: string, _version: number, body: unknown): Duties {
  return Duties.parse(body);
}

/** The duties that a connector could take on. */
export function dutiesWithin({ mapping }: Pick<ConnectorConfig, "mapping">): Duty[] {
  return Duty.options.filter((duty) =>
    DUTIES[duty].needs.every((name) => Object.hasOwn(mapping.operations, name)),
  );
}

/** A run stays with the connector that it first used for a duty, so a refund is looked up where it was sent. */
export function dutyConnectors(switchboard: Switchboard, duties: Documents<Duties>) {
  return (workspaceId: string, duty: Duty, pins: Pins) =>
    switchboard.pin(
      workspaceId,
      duty,
      pins,
      async () => (await duties.latest(workspaceId, DUTIES_NAME))?.[duty],
    );
}
export type DutyConnectors = ReturnType<typeof dutyConnectors>;
