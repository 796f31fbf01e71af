import { randomUUID } from "node:crypto";
import { claimRuns } from "@/lib/runtime/store/leases";
import { loadSnapshot } from "@/lib/runtime/store/snapshot";
import { permissionSource } from "@/lib/services/permissions/source";
import { openTestApp } from "./harness";

/** An engine with a test's own handlers and tools. Its workflow is the handlers in a line, until another is published. */
export async function openEngine(
  handlers: object,
  { env = {}, step = {}, tools = {}, source = undefined } = {},
) {
  const business = (runtime) => ({
    handlers,
    tools: source?.(runtime) ?? (async (_, name, pins) => (tools[name] ? { tool: tools[name], pins } : null)),
    permissions: permissionSource(runtime),
    approvalRule: async () => ({ policyVersion: 1, approversNeeded: 1, withinMs: 60_000, rule: "always" }),
  });
  const t = await openTestApp({ env, business });
  const { id: workspaceId } = await t.app.db.workspace.create({ data: { name: "Test" } });

  const permit = (rules: object[]) => t.app.permissions.publish(workspaceId, "default", { rules }, "test");
  const listed = new Set(Object.keys(tools));

  /** A step is given by its id, which is also its handler's, or by the fields that differ from that. */
  async function publish(given: (string | object)[], fields: object = {}) {
    const steps = given
      .map((each) => (typeof each === "string" ? { id: each } : each))
      .map((own) => ({ title: own.id, uses: own.id, phase: "EXECUTING", ...step, ...own }));
    const edges = steps.map(({ id }, index) => ({ from: id, to: steps[index + 1]?.id ?? "SUCCEEDED" }));
    for (const tool of steps.flatMap((one) => one.tools ?? [])) listed.add(tool);
    await permit(listed.size > 0 ? [{ name: "Every tool", actions: [...listed], who: ["operator"] }] : []);
    return t.app.workflows.publish(workspaceId, "test", { title: "Test", steps, edges, ...fields }, "test");
  }
  await publish(Object.keys(handlers));

  async function startWith(input: unknown) {
    const workflow = await t.app.workflows.require(workspaceId, "test");
    const request = {
      workspaceId,
      requestId: randomUUID(),
      workflow,
      input,
      customerId: "ada",
      startedBy: "operator",
    };
    return (await t.app.startRun(request)).id;
  }

  async function claim(worker = "a", leaseMs = 60_000) {
    const { claimed } = await claimRuns(t.app, worker, 100, leaseMs);
    return Promise.all(claimed.map((run) => loadSnapshot(t.app.engine, run)));
  }

  const signal = (runId: string, interruptId: string, body: object, sender = "test") =>
    t.app.signal({ workspaceId, runId, interruptId, sender, body });

  return {
    ...t,
    workspaceId,
    publish,
    /** Replaces the rules, which until then allow every tool that a workflow lists. */
    permit,
    startWith,
    start: () => startWith({}),
    claim,
    commit: t.app.engine.commit,
    command: (runId: string, body: object) => signal(runId, randomUUID(), body),
    answer: (runId: string, interruptId: string, sender = "test") =>
      signal(runId, interruptId, { kind: "answer", value: sender }, sender),
  };
}

export function deferred() {
  let resolve: (value?: unknown) => void;
  const promise = new Promise((settle) => (resolve = settle));
  return { promise, resolve };
}
