import type { Conversations } from "@/lib/agent/conversations";
import type { Model } from "@/lib/agent/model";
import type { WorkspaceScope } from "@/lib/platform/db/scope";
import type { Fate, NewSignal } from "@/lib/runtime/store/signals";
import type { RunRequest, Start } from "@/lib/runtime/store/start";
import type { Policy } from "./policy";

/** What after-sales steps use of our own system. The shop they reach only through the gateway. */
export type BackOffice = {
  workspace: WorkspaceScope;
  conversations: Conversations;
  policyOf(workspaceId: string): Promise<Policy>;
  modelOf(workspaceId: string): Promise<Model>;
  startRefund(request: Omit<RunRequest, "workflow">): Promise<Start>;
  signal(signal: NewSignal): Promise<Fate>;
};
