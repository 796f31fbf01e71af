import type { ModelServer } from "@/lib/agent/model-choice";
import { explainModelFailure } from "@/lib/agent/models/failures";
import { type Actor, authorize } from "../actor";
import type { App } from "../app";

/** The settings, without any key, and what has been used today. */
export async function viewModel(app: App, actor: Actor) {
  authorize(actor, "settings.edit");
  const { workspaceId } = actor;
  const { caller } = app.agent;

  async function describe(server: ModelServer | null) {
    if (!server) return null;
    const { api_key, ...fields } = server;
    const { lastOutcome } = await caller.meter.health(workspaceId, server);
    const trouble = lastOutcome && lastOutcome !== "ok" ? explainModelFailure(lastOutcome) : null;
    return { ...fields, hasKey: api_key !== undefined, trouble };
  }

  const choice = await caller.choiceOf(workspaceId);
  const [server, fallback, today, availability] = await Promise.all([
    describe(choice.server),
    describe(choice.fallback),
    caller.meter.today(workspaceId),
    app.agent.availability(workspaceId),
  ]);
  return { server, fallback, caps: choice.caps, today, availability };
}
export type ModelView = Awaited<ReturnType<typeof viewModel>>;
export type ServerView = NonNullable<ModelView["server"]>;
