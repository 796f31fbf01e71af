import { z } from "zod";
import { readEvent } from "@/lib/connectors/events";
import { Name } from "@/lib/core/identifier";
import type { App } from "./app";
import { ServiceError } from "./service-error";

const Address = z.object({ workspace: z.guid(), connector: Name });

/** Takes a provider's event. It may repeat, come out of order, or be about something that we never did. */
export async function receiveEvent(
  app: App,
  address: unknown,
  body: string,
  headers: Record<string, string>,
) {
  // One answer for all, so that a stranger learns nothing of which connectors exist.
  const refusal = new ServiceError("unauthenticated", "The event's signature is missing, wrong or too old.");
  const { data } = Address.safeParse(address);
  const events = data && (await app.connectors.latest(data.workspace, data.connector))?.events;
  const secret = data && events && (await app.vault.read(data.workspace, events.signing_secret.secret));
  if (!data || !events || !secret) throw refusal;

  const event = await readEvent(events, secret, body, headers);
  if (event.kind === "unsigned") throw refusal;
  if (event.kind === "other") return;

  const { workspace: workspaceId, connector } = data;
  const { id, key, receipt } = event;
  const effect = await app.workspace(workspaceId).effect.findFirst({
    where: {
      ...(key ? { key } : { providerRef: receipt.providerRef }),
      // A provider speaks only for the runs that have used it.
      run: { progress: { path: ["pins", connector], gt: 0 } },
    },
  });
  if (!effect) return;
  await app.signal({
    workspaceId,
    runId: effect.runId,
    interruptId: id,
    sender: `connector:${connector}`,
    body: { kind: "evidence", source: "event", key: effect.key, receipt },
  });
}
