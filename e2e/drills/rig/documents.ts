import { REFUND_WORKFLOW } from "@/lib/after-sales/refund/workflow";
import { SANDBOX_SHOP } from "@/lib/after-sales/templates/sandbox-shop";
import type { ConnectorDocument } from "@/lib/connectors/document/connector-document";
import type { WorkflowDocument } from "@/lib/core/workflow-document";

const SHORT_BACKOFF = { initial_ms: 50, max_ms: 400 };

/** The shipped workflow, with nothing changed but the length of its waits. */
export const QUICK_WORKFLOW: WorkflowDocument = {
  ...REFUND_WORKFLOW,
  steps: REFUND_WORKFLOW.steps.map((step) => ({
    ...step,
    retry: { ...step.retry, ...SHORT_BACKOFF },
    lookup: { ...step.lookup, ...SHORT_BACKOFF },
  })),
};

const branch = (id: string) => ({ id, title: id, uses: "refund.find_order", phase: "DECIDING" as const });

/** The shipped workflow has no parallel step and no timer. This one passes through both before it pays. */
export const DETOUR_WORKFLOW: WorkflowDocument = {
  ...QUICK_WORKFLOW,
  steps: [
    ...QUICK_WORKFLOW.steps,
    { id: "recheck", title: "Check twice", phase: "DECIDING", branches: ["left", "right"] },
    branch("left"),
    branch("right"),
    { id: "cool_off", title: "Cool off", phase: "DECIDING", wait_ms: 200 },
  ],
  edges: [
    ...QUICK_WORKFLOW.edges.map((edge) => (edge.to === "refund" ? { ...edge, to: "recheck" } : edge)),
    { from: "recheck", to: "cool_off" },
    { from: "cool_off", to: "refund" },
  ],
};

/** The shipped connector, declaring keys only where the shop honours them. */
export function shopConnector({
  idempotency,
  quick,
}: {
  idempotency: boolean;
  quick: boolean;
}): ConnectorDocument {
  const connector: ConnectorDocument = structuredClone(SANDBOX_SHOP);
  if (quick) connector.parameters = { ...connector.parameters, timeout_ms: 2000, read_retries_ms: [50, 200] };
  for (const operation of Object.values(connector.mapping.operations)) {
    if (operation.kind !== "action") continue;
    if (!idempotency) operation.idempotency = undefined;
    if (quick) operation.settle_ms = 200;
  }
  return connector;
}
