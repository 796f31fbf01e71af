import { z } from "zod";
import { takes } from "@/lib/after-sales/templates/takes";
import { bareTools } from "@/lib/connectors/bare-tools";
import type { ConnectorDocument } from "@/lib/connectors/document/connector-document";
import type { WorkflowDocument } from "@/lib/core/workflow-document";
import type { Business } from "@/lib/runtime/engine";
import type { Runtime } from "@/lib/services/app";
import { permissionSource } from "@/lib/services/permissions/source";

const RESULT = { text: "x".repeat(489) };

const output = z.toJSONSchema(z.object({ text: z.string() }));

type StepDocument = WorkflowDocument["steps"][0];

function idle(id: string, phase: StepDocument["phase"]): StepDocument {
  return { id, title: id, uses: "idle", phase, output };
}

function write(id: string, phase: StepDocument["phase"], approval: boolean): StepDocument {
  return { id, title: id, uses: id, phase, tools: [id], approval };
}

function inLine(title: string, steps: WorkflowDocument["steps"]): WorkflowDocument {
  const edges = steps.map((step, index) => ({ from: step.id, to: steps[index + 1]?.id ?? "SUCCEEDED" }));
  return { title, steps, edges };
}

/** A: five steps that do nothing, each with a 500-byte result. B: an approval and two HTTP writes among them. */
export const WORKLOADS = {
  a: inLine("Workload A", [
    idle("read", "COLLECTING"),
    idle("decide", "DECIDING"),
    idle("pay", "EXECUTING"),
    idle("verify", "VERIFYING"),
    idle("notify", "VERIFYING"),
  ]),
  b: inLine("Workload B", [
    idle("read", "COLLECTING"),
    idle("decide", "DECIDING"),
    write("pay", "EXECUTING", true),
    idle("verify", "VERIFYING"),
    write("notify", "VERIFYING", false),
  ]),
};

export function providerConnector(url: string): ConnectorDocument {
  const action = (risk: "money" | "low", path: string) => ({
    kind: "action" as const,
    risk,
    description: "Writes to the benchmark's provider.",
    input: takes({ run: "string" }),
    request: { method: "POST" as const, path, body: `{"run": args.run}` },
    idempotency: { header: "Idempotency-Key", window_ms: 86_400_000 },
    result: `{"provider_ref": body.id}`,
  });
  return {
    title: "Benchmark provider",
    protocol: { type: "http", url, egress: { private: ["127.0.0.1"] } },
    identity: { type: "bearer", token: { secret: "api_key" } },
    mapping: { operations: { pay: action("money", "/pay"), notify: action("low", "/notify") } },
  };
}

/** Only the steps are the benchmark's own. Gateway, permissions, connector, ledger and hash chain are the real ones. */
export function benchBusiness(runtime: Runtime, onPay: () => void): Business {
  return {
    handlers: {
      idle: () => ({ kind: "done", output: RESULT }),
      pay({ run }) {
        onPay();
        return { kind: "act", tool: "pay", args: { run: run.id } };
      },
      notify: ({ run }) => ({ kind: "act", tool: "notify", args: { run: run.id } }),
    },
    tools: bareTools(runtime.switchboard),
    permissions: permissionSource(runtime),
    catalogue: { pay: { risk: "money" }, notify: { risk: "low" } },
    approvalRule: async () => ({ policyVersion: 1, approversNeeded: 1, withinMs: 3_600_000, rule: "always" }),
  };
}
