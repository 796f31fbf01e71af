import { type Duties, dutiesWithin } from "@/lib/after-sales/duties";
import { DUTIES, type Duty } from "@/lib/after-sales/operations";
import { type Connection, openConnection, startFrom, templatesFor } from "./connections";
import type { Finding, StepState } from "./finding";

/** Why a connector cannot work yet, or else that it does. */
export function examine(connection: Connection): Finding {
  const { title, missingSecrets, health } = connection;
  const found = (state: StepState, text: string) => ({ state, text, next: [openConnection(connection)] });

  if (missingSecrets.length > 0)
    return found("todo", `${title} lacks a secret: ${missingSecrets.join(", ")}.`);
  if (!connection.on)
    return found("todo", `${title} is switched off, and sends nothing until you switch it on.`);
  if (!connection.config.mapping.health)
    return found(
      "untold",
      `${title} is on. It has no health check, so only a real call will show that it works.`,
    );
  if (!connection.isWatched)
    return found(
      "underway",
      `Waiting for a worker to check ${title}. If this lasts, see that one is running.`,
    );
  if (!health) return found("underway", `Checking ${title}…`);
  if (health.problem) return found("problem", `${title} fails its health check. ${health.problem}`);
  return found("done", `${title} is on, and passes its health check.`);
}

/** Whether the connector that has a duty works, or else what could take the duty on. */
export function examineDuty(connections: Connection[], duties: Duties, duty: Duty): Finding {
  const able = connections.filter(({ config }) => dutiesWithin(config).includes(duty));
  const holder = able.find(({ name }) => name === duties[duty]);
  if (holder) return examine(holder);

  const [candidate] = able;
  if (!candidate) {
    const text = `No connector ${DUTIES[duty].title.toLowerCase()} yet. Start from a template.`;
    return { state: "todo", text, next: templatesFor(duty).map(startFrom) };
  }
  // Switching it on is what gives it the duty.
  if (!candidate.on) return examine(candidate);
  const text = `${candidate.title} could do this. Give it the duty “${DUTIES[duty].title}”.`;
  return { state: "todo", text, next: [openConnection(candidate)] };
}
