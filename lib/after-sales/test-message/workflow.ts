import type { WorkflowDocument } from "@/lib/core/workflow-document";
import type { StepHandler } from "@/lib/runtime/step";

export const TEST_MESSAGE_STEPS: Record<string, StepHandler> = {
  "test_message.send": (step) => ({ kind: "act", tool: "send_test_message", args: step.run.input }),
};

/** Somebody is watching for the answer, so it fails soon, and leaves no work on the desk when it does. */
export const TEST_MESSAGE_WORKFLOW: WorkflowDocument = {
  title: "Test message",
  steps: [
    {
      id: "send",
      title: "Send a test message",
      uses: "test_message.send",
      phase: "EXECUTING",
      tools: ["send_test_message"],
      retry: { max_attempts: 2 },
    },
  ],
  edges: [
    { from: "send", to: "SUCCEEDED" },
    { from: "send", on: "failed", to: "FAILED" },
    { from: "send", on: "fallback", to: "FAILED" },
  ],
};
