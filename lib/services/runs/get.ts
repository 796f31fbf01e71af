import { z } from "zod";
import { EFFECT_OUTCOMES, toOutcome } from "@/lib/runtime/ledger";
import { type Actor, authorize } from "../actor";
import type { App } from "../app";
import { ServiceError } from "../service-error";
import { StoredFailure } from "./stored";

/** An id that is not a UUID names no run, and must not reach a column that would refuse it. */
export function parseRunId(id: unknown): string {
  const parsed = z.guid().safeParse(id);
  if (parsed.error) throw noSuchRun();
  return parsed.data;
}

export function noSuchRun(): ServiceError {
  return new ServiceError("not_found", "There is no run with this id.");
}

/** A run as the API shows it. */
export async function getRun(app: App, actor: Actor, id: unknown) {
  authorize(actor, "runs.read");
  const run = await app.workspace(actor.workspaceId).run.findFirst({
    where: { id: parseRunId(id) },
    select: {
      id: true,
      workflow: true,
      status: true,
      failure: true,
      setback: true,
      effects: EFFECT_OUTCOMES,
    },
  });
  if (!run) throw noSuchRun();

  const failure = StoredFailure.parse(
    run.status === "NEEDS_HUMAN" ? run.setback : (run.failure ?? run.setback),
  );
  return {
    id: run.id,
    workflow: run.workflow,
    status: run.status,
    error: failure && {
      class: failure.class,
      code: failure.code,
      message: failure.message,
      context: failure.context ?? {},
    },
    effects: run.effects.map(toOutcome).map(({ tool, status, money, providerRef, settlement }) => ({
      tool,
      status,
      amount: money?.amountMinor ?? null,
      currency: money?.currency ?? null,
      provider_ref: providerRef,
      settlement,
    })),
  };
}
