import { formatMoney } from "@/lib/core/money";
import type { App } from "../../app";
import { ServiceError } from "../../service-error";
import { readRequests, replacedBy } from "./revision";

/** The refusal of a decision on a request that has been replaced. It says what differs. The card links to the new one. */
export async function outOfDate(app: App, workspaceId: string, approvalId: string): Promise<ServiceError> {
  const request = await app.workspace(workspaceId).approval.findFirstOrThrow({ where: { id: approvalId } });
  if (request.status !== "REPLACED")
    return new ServiceError("conflict", "This is not the request as it stands now.");

  const { edit, latest, changes } = await replacedBy(app, request, await readRequests(app, request));
  const cause = edit ? `${edit.by} has edited it` : "it has been replaced";
  const outcome = edit && !latest ? ` to ${formatMoney(edit.to.amountMinor, edit.to.currency)}` : "";
  const differences = changes.map(({ label, before, after }) => ` ${label}: was ${before}, now ${after}.`);
  return new ServiceError(
    "conflict",
    `This request is out of date, so your decision was not taken: ${cause}${outcome}.${differences.join("")}`,
  );
}
