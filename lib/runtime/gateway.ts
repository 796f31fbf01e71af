import type { Slot } from "@/lib/core/action-slot";
import {
  type ApprovalSubject,
  type ApprovalToken,
  checkToken,
  hashArguments,
} from "@/lib/core/approval-token";
import { describeIssue, type Failed, failed, ok, type Result } from "@/lib/core/failure";
import type { RunSnapshot } from "@/lib/core/run";
import type { StepDone } from "@/lib/core/step-result";
import type { ActionTool, Owned, Plan, Tool } from "@/lib/core/tool";
import type { ActionPermitted } from "@/lib/core/transitions/effects";
import { type Step, stepOf } from "@/lib/core/workflow";
import { Courier } from "./courier";
import type { Engine } from "./engine";
import { type Allowed, Permission } from "./permission";
import { isFor, NOT_OWNER } from "./reader";
import type { Recorder } from "./recorder";
import { type Precedent, precedentFor } from "./rejection";
import { type GatewayRule, ToolAccess } from "./tool-access";

export type { ToolSource } from "./tool-access";

type PlannedAction = { tool: ActionTool; args: unknown; plan: Plan; subject: ApprovalSubject; slot: Slot };

/** An action that has passed every check but the approval. */
export type CheckedAction = PlannedAction & Allowed & { precedent: Precedent };

type Wanted = { tool: string; args: unknown; slot: Slot };

/**
 * The only way to a tool, for one attempt at one step. In order: the step lists the tool, the arguments
 * fit, the run's customer owns the resource, the permission matrix allows an action, its limit has room,
 * and it has its approval. Every refusal is an event that names its rule.
 */
export class Gateway {
  readonly courier: Courier;
  private readonly step: Step;
  private readonly access: ToolAccess;
  private readonly permission: Permission;

  constructor(
    private readonly engine: Pick<Engine, "tools" | "signingKey" | "permissions" | "connection">,
    private readonly run: RunSnapshot,
    private readonly recorder: Recorder,
  ) {
    this.step = stepOf(run.workflow, run.step);
    this.access = new ToolAccess(engine.tools, run, recorder);
    this.permission = new Permission(engine, this.access);
    this.courier = new Courier(this.access, this.permission);
  }

  offers(name: string): Promise<boolean> {
    return this.access.offers(name);
  }

  async read(
    name: string,
    input: unknown,
    signal: AbortSignal,
    orStale: boolean,
  ): Promise<Result<Owned<unknown>>> {
    const admitted = await this.admit(name, "read", input);
    if (admitted.kind === "failed") return admitted;
    const { tool, args } = admitted.value;
    // What is read in a run that can move money may end up deciding how much.
    const mayBeStale = orStale && [...this.run.workflow.steps.values()].every((step) => !step.approval);
    const caller = { ...this.access.caller(signal), mayBeStale };
    return this.owned(name, await this.recorder.call(name, () => tool.read(args, caller)));
  }

  /** The step is done where the matrix refuses an action that the workflow can do without. */
  async check(
    wanted: Wanted,
    isApproved: boolean,
    signal: AbortSignal,
  ): Promise<Result<CheckedAction> | StepDone> {
    const planned = await this.plan(wanted, signal);
    if (planned.kind === "failed") return planned;
    const action = planned.value;
    // Before the matrix, whose hours would keep a rejected request waiting for nothing.
    const precedent = await precedentFor(this.engine.connection, this.run, action, isApproved);
    if (precedent === "stands") {
      const refusal = failed(
        "POLICY_DENIED",
        "already_rejected",
        "A person has rejected this request already.",
      );
      return this.refuse(wanted.tool, "rejection_stands", refusal);
    }
    const allowed = await this.permission.toOpen(wanted.tool, action.plan, isApproved);
    if (allowed.kind !== "ok") return allowed;
    return ok({ ...action, ...allowed.value, precedent });
  }

  /** The only maker of the happening that opens effects. The commit then spends the tokens, once. */
  permit(action: CheckedAction, tokens: ApprovalToken[], nowMs: number): Result<ActionPermitted> {
    const refuse = (code: string, message: string) =>
      this.refuse(action.tool.name, "approval", failed("POLICY_DENIED", code, message));
    for (const token of tokens) {
      const problem = checkToken(token, action.subject, this.engine.signingKey, nowMs);
      if (problem) return refuse(problem, "The approval does not cover this action.");
    }
    const needed = this.step.approval ? (this.run.progress.interrupt?.needs ?? 1) : 0;
    if (new Set(tokens.map((token) => token.approver)).size < needed)
      return refuse("approval_missing", "The action has too few approvals.");
    return ok(permitted(action, tokens));
  }

  /** Taking back a write that was allowed needs no rule and no approval of its own, unless that would move money. */
  async permitUndoing(
    wanted: Wanted,
    compensates: string,
    signal: AbortSignal,
  ): Promise<Result<ActionPermitted>> {
    const planned = await this.plan(wanted, signal);
    if (planned.kind === "failed") return planned;
    if (planned.value.tool.risk !== "money") return ok({ ...permitted(planned.value, []), compensates });
    const refusal = failed("UNKNOWN", "approval_missing", "Money cannot move to undo a write.");
    return this.refuse(wanted.tool, "approval", refusal);
  }

  /** For when the commit finds that another run has taken the last place under a rule's limit. */
  refuseOverLimit({ tool, matrixVersion }: CheckedAction, rule: string): Failed | StepDone {
    return this.permission.deny(tool.name, matrixVersion, { code: "too_often", rule }, false);
  }

  refuse(tool: string, rule: GatewayRule, refusal: Failed): Failed {
    return this.access.refuse(tool, { rule }, refusal);
  }

  private async plan(
    { tool: name, args: input, slot }: Wanted,
    signal: AbortSignal,
  ): Promise<Result<PlannedAction>> {
    const admitted = await this.admit(name, "action", input);
    if (admitted.kind === "failed") return admitted;
    const { tool, args } = admitted.value;
    if (tool.risk === "money" && !this.step.approval) {
      const refusal = failed(
        "UNKNOWN",
        "no_approval_step",
        "Money cannot move from a step that has no approval.",
      );
      return this.refuse(name, "approval", refusal);
    }

    const caller = this.access.caller(signal);
    const planned = this.owned(
      name,
      await this.recorder.call(`${name}:check`, () => tool.plan(args, caller)),
    );
    if (planned.kind === "failed") return planned;
    const plan = planned.value.value;
    if (plan.kind === "failed") return this.refuse(name, "resource_state", plan);

    const { id: runId, workflow, inputSalt } = this.run;
    const argumentHash = hashArguments(name, args, inputSalt);
    const subject = { runId, step: this.step.id, workflowVersion: workflow.version, argumentHash };
    return ok({ tool, args, plan: plan.value, subject, slot });
  }

  private async admit<Kind extends Tool["kind"]>(name: string, kind: Kind, input: unknown) {
    if (!this.step.tools.includes(name)) {
      const refusal = failed("POLICY_DENIED", "tool_not_listed", `The step may not use ${name}.`);
      return this.refuse(name, "listed_tools", refusal);
    }
    const found = await this.access.find(name, kind);
    if (found.kind === "failed") return found;
    const parsed = found.value.input.safeParse(input);
    if (parsed.success) return ok({ tool: found.value, args: parsed.data });
    return this.refuse(
      name,
      "input_schema",
      failed("INVALID_INPUT", "invalid_arguments", describeIssue(parsed.error)),
    );
  }

  private owned<Value>(tool: string, result: Result<Owned<Value>>): Result<Owned<Value>> {
    if (result.kind === "failed") return result;
    return isFor(result.value, this.run.customerId) ? result : this.refuse(tool, "ownership", NOT_OWNER);
  }
}

function permitted({ tool, plan, slot }: PlannedAction, tokens: ApprovalToken[]): ActionPermitted {
  const { name, risk, terms, undo } = tool;
  return { kind: "action_permitted", tool: name, risk, terms, undo, effects: plan.effects, tokens, ...slot };
}
