import type { Agent } from "@/lib/agent/agent";
import type { Conversations } from "@/lib/agent/conversations";
import type { Workflow } from "@/lib/core/workflow";
import type { Blobs } from "@/lib/platform/blobs/blobs";
import type { Notifier } from "@/lib/platform/db/notifier";
import type { WorkspaceScope } from "@/lib/platform/db/scope";
import type { Documents } from "@/lib/platform/documents";
import type { Vault } from "@/lib/platform/vault";
import type { Fate, NewSignal } from "@/lib/runtime/store/signals";
import type { RunRequest, Start } from "@/lib/runtime/store/start";
import type { WidgetSettings } from "./contact/widget-settings";
import type { Policy } from "./policy";

/** What after-sales steps use of our own system. The shop they reach only through the gateway. */
export type BackOffice = {
  workspace: WorkspaceScope;
  conversations: Conversations;
  blobs: Pick<Blobs, "fetch">;
  workflows: Pick<Documents<Workflow>, "at" | "require">;
  widgets: Pick<Documents<WidgetSettings>, "latest">;
  policyOf(workspaceId: string): Promise<Policy>;
  timeZoneOf(workspaceId: string): Promise<string>;
  notifier: Pick<Notifier, "now">;
  agent: Agent;
  vault: Vault;
  /** Where people reach us, for links. */
  publicUrl: string | undefined;
  startRefund(request: Omit<RunRequest, "workflow">): Promise<Start>;
  startRun(request: RunRequest): Promise<Start>;
  signal(signal: NewSignal): Promise<Fate>;
};

type Position = { workspaceId: string; workflow: string; workflowVersion: number; step: string };

/** The handler of the step at which another run stands. An admin may call the step itself anything. */
export async function handlerAt(office: BackOffice, run: Position): Promise<string | undefined> {
  const workflow = await office.workflows.at(run.workspaceId, run.workflow, run.workflowVersion);
  return workflow.steps.get(run.step)?.uses;
}
