import type { WorkflowDocument } from "@/lib/core/workflow-document";
import type { StepHandler } from "@/lib/runtime/step";
import type { BackOffice } from "../back-office";
import type { ToolEntry } from "../tools/shop-tools";
import { SIGN_IN_WORKFLOW, signInCodeTool } from "./sign-in-code";

export const CONTACT_WORKFLOWS: Record<string, WorkflowDocument> = { sign_in_code: SIGN_IN_WORKFLOW };

export const CONTACT_TOOLS: Record<string, ToolEntry> = {
  send_sign_in_code: { risk: "low", build: signInCodeTool },
};

export function contactSteps(_office: BackOffice): Record<string, StepHandler> {
  return {
    "sign_in_code.send": (step) => ({ kind: "act", tool: "send_sign_in_code", args: step.run.input }),
  };
}
