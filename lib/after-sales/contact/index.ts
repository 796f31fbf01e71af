import type { WorkflowDocument } from "@/lib/core/workflow-document";
import type { StepHandler } from "@/lib/runtime/step";
import type { BackOffice } from "../back-office";
import type { ToolEntry } from "../tools/shop-tools";

export const CONTACT_WORKFLOWS: Record<string, WorkflowDocument> = {};

export const CONTACT_TOOLS: Record<string, ToolEntry> = {};

export function contactSteps(_office: BackOffice): Record<string, StepHandler> {
  return {};
}
