import type { WorkflowDocument } from "@/lib/core/workflow-document";

const retry = { max_attempts: 12 };

/** One update of a ticket. It can only read: a refund that it finds asked for is a run of its own. */
export const TICKET_WORKFLOW: WorkflowDocument = {
  title: "Ticket update",
  steps: [
    {
      id: "read_ticket",
      title: "Read the ticket",
      uses: "helpdesk.read_ticket",
      phase: "COLLECTING",
      tools: ["get_ticket", "list_comments", "find_customer"],
      retry,
    },
  ],
  edges: [{ from: "read_ticket", to: "SUCCEEDED" }],
};

/** A comment that no refund run makes. As a run of its own it is made once, however many updates call for it. */
export const COMMENT_WORKFLOW: WorkflowDocument = {
  title: "Ticket comment",
  steps: [
    {
      id: "comment",
      title: "Comment on the ticket",
      uses: "helpdesk.comment",
      phase: "EXECUTING",
      tools: ["add_comment"],
      retry,
    },
  ],
  edges: [{ from: "comment", to: "SUCCEEDED" }],
};
