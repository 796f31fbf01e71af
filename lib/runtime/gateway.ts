import type { Slot } from "@/lib/core/action-slot";
import {
  type ApprovalSubject,
  type ApprovalToken,
  checkToken,
  hashArguments,
  type SigningKey,
} from "@/lib/core/approval-token";
import type { Effect } from "@/lib/core/effect";
import { describeIssue, type Failed, failed, failure, ok, type Result } from "@/lib/core/failure";
import { saltedHash } from "@/lib/core/hash";
import type { Pins, RunSnapshot } from "@/lib/core/run";
import type { ActionTool, Caller, Owned, Plan, Receipt, Reply, Tool } from "@/lib/core/tool";
import type { ActionPermitted } from "@/lib/core/transitions/effects";
import { type Step, stepOf } from "@/lib/core/workflow";
import { classify } from "./classify";
import type { Recorder } from "./recorder";

/** Finds a tool at the connector version that the run has pinned, or else the latest, and returns the pins. */
export type ToolSource = (
  workspaceId: string,
  name: string,
  pins: Pins,
) => Promise<{ tool: Tool; pins: Pins } | null>;

/** An action that has passed every check but the approval. */
export type CheckedAction = {
  tool: ActionTool;
  args: unknown;
  plan: Plan;
  subject: ApprovalSubject;
  slot: Slot;
};

/**
 * The only way to a tool, for one attempt at one step. In order: the step lists the tool, the arguments
 * fit, the run's customer owns the resource, and an action has its approval. Every refusal is an event.
 */
export class Gateway {
  private readonly step: Step;

  constructor(
    private readonly authority: { tools: ToolSource; signingKey: SigningKey },
    private readonly run: RunSnapshot,
    private readonly recorder: Recorder,
  ) {
    this.step = stepOf(run.workflow, run.step);
  }

  /** Whether a connector stands behind the tool, be it up or down. */
  async offers(name: string): Promise<boolean> {
    return (await this.authority.tools(this.run.workspaceId, name, this.recorder.pins)) !== null;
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
    const caller = { ...this.caller(signal), mayBeStale };
    return this.owned(name, await this.recorder.call(name, () => tool.read(args, caller)));
  }

  async check(name: string, input: unknown, slot: Slot, signal: AbortSignal): Promise<Result<CheckedAction>> {
    const admitted = await this.admit(name, "action", input);
    if (admitted.kind === "failed") return admitted;
    const { tool, args } = admitted.value;
    if (tool.risk === "money" && !this.step.approval) {
      return this.refuse(
        name,
        failed("UNKNOWN", "no_approval_step", "Money cannot move from a step that has no approval."),
      );
    }

    const caller = this.caller(signal);
    const planned = this.owned(
      name,
      await this.recorder.call(`${name}:check`, () => tool.plan(args, caller)),
    );
    if (planned.kind === "failed") return planned;
    const plan = planned.value.value;
    if (plan.kind === "failed") return this.refuse(name, plan);

    const { id: runId, workflow, inputSalt } = this.run;
    const argumentHash = hashArguments(name, args, inputSalt);
    const subject = { runId, step: this.step.id, workflowVersion: workflow.version, argumentHash };
    return ok({ tool, args, plan: plan.value, subject, slot });
  }

  /** The only maker of the happening that opens effects. The commit then spends the tokens, once. */
  permit(action: CheckedAction, tokens: ApprovalToken[], nowMs: number): Result<ActionPermitted> {
    const { tool, subject } = action;
    for (const token of tokens) {
      const problem = checkToken(token, subject, this.authority.signingKey, nowMs);
      if (problem)
        return this.refuse(
          tool.name,
          failed("POLICY_DENIED", problem, "The approval does not cover this action."),
        );
    }
    const needed = this.step.approval ? (this.run.progress.interrupt?.needs ?? 1) : 0;
    if (new Set(tokens.map((token) => token.approver)).size < needed) {
      return this.refuse(
        tool.name,
        failed("POLICY_DENIED", "approval_missing", "The action has too few approvals."),
      );
    }
    return ok(permitted(action, tokens));
  }

  /** Taking back a write that was approved needs no approval of its own, unless that would move money. */
  permitUndoing(action: CheckedAction, compensates: string): Result<ActionPermitted> {
    if (action.tool.risk !== "money") return ok({ ...permitted(action, []), compensates });
    return this.refuse(
      action.tool.name,
      failed("UNKNOWN", "approval_missing", "Money cannot move to undo a write."),
    );
  }

  /** Sends an effect that the ledger has just recorded as in flight, exactly as it was recorded. */
  async send(effect: Effect, latestMs: () => number): Promise<Reply> {
    const found = await this.toolOf(effect).catch(classify);
    if (found.kind === "failed") return { kind: "not_sent", failure: found.failure };

    const timeLeftMs = Math.min(effect.terms.timeoutMs, (effect.delivery.deadlineMs ?? 0) - latestMs());
    if (timeLeftMs <= 0) {
      return {
        kind: "not_sent",
        failure: failure("TRANSIENT", "deadline_passed", "Its time to be sent ran out."),
      };
    }
    const send = () => found.value.send(JSON.parse(effect.request.text), effect.key, timeLeftMs);
    // A tool that throws has not said how far it got.
    return this.recorder.call(effect.tool, send).catch((error) => ({ ...classify(error), kind: "unknown" }));
  }

  /** Asks after an effect's job. For one that the provider calls back about, there is nothing to ask. */
  async poll(effect: Effect): Promise<Reply> {
    const found = await this.toolOf(effect).catch(classify);
    if (found.kind === "failed") return { ...found, kind: "unknown" };
    const { poll } = found.value;
    const job = effect.delivery.job?.id;
    if (!poll || job === undefined)
      return {
        kind: "unknown",
        failure: failure("TRANSIENT", "no_callback", "The provider has not called back."),
      };
    const ask = () => poll(JSON.parse(effect.request.text), effect.key, job);
    return this.recorder
      .call(`${effect.tool}:poll`, ask)
      .catch((error) => ({ ...classify(error), kind: "unknown" }));
  }

  async recheck(effect: Effect): Promise<Failed | null> {
    const found = await this.toolOf(effect);
    if (found.kind === "failed") return found;
    const { recheck } = found.value;
    if (!recheck) return null;
    const check = async () =>
      (await recheck(JSON.parse(effect.request.text), effect.key, this.caller())) ?? ok(null);
    const checked = await this.recorder.call(`${effect.tool}:check`, check);
    return checked.kind === "failed" ? checked : null;
  }

  async lookUp(effect: Effect): Promise<Result<Receipt[]>> {
    const found = await this.toolOf(effect);
    if (found.kind === "failed") return found;
    const { lookUp } = found.value;
    if (!lookUp) return failed("UNKNOWN", "no_lookup", `The provider offers no lookup for ${effect.tool}.`);
    return this.recorder.call(`${effect.tool}:lookup`, () =>
      lookUp(JSON.parse(effect.request.text), effect.key),
    );
  }

  /** The provider's record under a reference, as a lookup with that one match. It fails unless it is this effect's. */
  async recognise(effect: Effect, providerRef: string): Promise<Result<Receipt[]>> {
    const found = await this.toolOf(effect);
    if (found.kind === "failed") return found;
    const { recognise } = found.value;
    if (!recognise)
      return failed("UNKNOWN", "no_lookup", `The provider cannot be asked about one ${effect.tool}.`);
    const ask = () => recognise(JSON.parse(effect.request.text), effect.key, providerRef, this.caller());
    const receipt = await this.recorder.call(`${effect.tool}:lookup`, ask);
    return receipt.kind === "ok" ? ok([receipt.value]) : receipt;
  }

  /** By key, which would also show a second record. One that a person linked does not carry our key. */
  async watch(effect: Effect): Promise<Result<Receipt[]>> {
    const byKey = await this.lookUp(effect);
    const isFound = byKey.kind === "ok" && byKey.value.length > 0;
    return isFound || effect.providerRef === null ? byKey : this.recognise(effect, effect.providerRef);
  }

  refuse(tool: string, refusal: Failed): Failed {
    this.recorder.note("gateway.refused", { step: this.step.id, tool, code: refusal.failure.code });
    return refusal;
  }

  /** A read about an effect has no step's timeout over it. The connector's own bounds it. */
  private caller(signal = new AbortController().signal): Caller {
    return { customerId: this.run.customerId, signal, jobs: this.recorder.jobs };
  }

  private async admit<Kind extends Tool["kind"]>(name: string, kind: Kind, input: unknown) {
    if (!this.step.tools.includes(name)) {
      return this.refuse(name, failed("POLICY_DENIED", "tool_not_listed", `The step may not use ${name}.`));
    }
    const found = await this.find(name, kind);
    if (found.kind === "failed") return found;
    const parsed = found.value.input.safeParse(input);
    if (parsed.error)
      return this.refuse(name, failed("INVALID_INPUT", "invalid_arguments", describeIssue(parsed.error)));
    return ok({ tool: found.value, args: parsed.data });
  }

  private async find<Kind extends Tool["kind"]>(
    name: string,
    kind: Kind,
  ): Promise<Result<Tool & { kind: Kind }>> {
    const found = await this.authority.tools(this.run.workspaceId, name, this.recorder.pins);
    if (found?.tool.kind !== kind)
      return failed("UNKNOWN", "tool_unavailable", `No connector offers ${name}.`);
    this.recorder.pins = found.pins;
    return ok(found.tool as Tool & { kind: Kind });
  }

  private async toolOf({ tool, request }: Effect): Promise<Result<ActionTool>> {
    if (saltedHash(request.text, request.salt) !== request.hash) {
      return this.refuse(
        tool,
        failed("UNKNOWN", "request_changed", "The stored request is not the one that was approved."),
      );
    }
    return this.find(tool, "action");
  }

  private owned<Value>(tool: string, result: Result<Owned<Value>>): Result<Owned<Value>> {
    if (result.kind === "failed") return result;
    const { owner } = result.value;
    if (owner === null || owner === this.run.customerId) return result;
    return this.refuse(tool, failed("POLICY_DENIED", "not_owner", "It belongs to another customer."));
  }
}

function permitted({ tool, plan, slot }: CheckedAction, tokens: ApprovalToken[]): ActionPermitted {
  const { name, terms, undo } = tool;
  return { kind: "action_permitted", tool: name, terms, undo, effects: plan.effects, tokens, ...slot };
}
