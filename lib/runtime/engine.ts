import type { SigningKey } from "@/lib/core/approval-token";
import type { ApprovalRule } from "./action";
import type { ToolSource } from "./gateway";
import type { StepHandler } from "./step";
import type { Commit } from "./store/commit";
import type { Connection } from "./store/connection";

/** What the business hands the runtime, which itself knows no shop and no connector. */
export type Business = {
  handlers: Record<string, StepHandler>;
  tools: ToolSource;
  approvalRule: ApprovalRule;
};

export type Engine = Business & { connection: Connection; commit: Commit; signingKey: SigningKey };
