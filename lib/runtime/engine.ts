import type { SigningKey } from "@/lib/core/approval-token";
import type { Matrix, StaffMember } from "@/lib/core/permissions";
import type { RunSnapshot } from "@/lib/core/run";
import type { Workflow } from "@/lib/core/workflow";
import type { Catalogue } from "@/lib/core/workflow-check";
import type { Documents } from "@/lib/platform/documents";
import type { ApprovalRule } from "./action";
import type { StepHandler } from "./step";
import type { Commit } from "./store/commit";
import type { Connection } from "./store/connection";
import type { Fate, NewSignal } from "./store/signals";
import type { ToolSource } from "./tool-access";

/** What the permission matrix is judged by. It is asked at every action, so it caches. */
export type PermissionSource = {
  matrixOf(workspaceId: string): Promise<Matrix>;
  staffMember(workspaceId: string, id: string): Promise<StaffMember | null>;
  /** The email address of whoever looks after the run's customer, from a plan's facts where there are any. */
  managerOf(run: RunSnapshot, facts: unknown): string | null;
};

/** What the business hands the runtime, which itself knows no shop and no connector. */
export type Business = {
  handlers: Record<string, StepHandler>;
  tools: ToolSource;
  permissions: PermissionSource;
  approvalRule: ApprovalRule;
  /** The tools that a workflow may list, whether or not a connector offers them just now. */
  catalogue: Catalogue["tools"];
};

export type Engine = Business & {
  connection: Connection;
  workflows: Documents<Workflow>;
  signingKey: SigningKey;
  commit: Commit;
  signal(signal: NewSignal): Promise<Fate>;
};
