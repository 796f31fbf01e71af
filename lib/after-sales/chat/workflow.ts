import type { WorkflowDocument } from "@/lib/core/workflow-document";
import { READ_TOOLS } from "../actions/preview";

/** One turn of a chat. It can only read: a refund that the customer confirms is a run of its own. */
export const CHAT_WORKFLOW: WorkflowDocument = {
  title: "Chat turn",
  steps: [
    {
      id: "reply",
      title: "Reply to the customer",
      uses: "chat.reply",
      phase: "DECIDING",
      tools: READ_TOOLS,
    },
  ],
  edges: [{ from: "reply", to: "SUCCEEDED" }],
};
