import { moneyStands } from "@/lib/core/controls";
import type { Effect } from "@/lib/core/effect";
import { type Failed, failed, ok, type Result } from "@/lib/core/failure";
import {
  type Asking,
  countersOf,
  type Denial,
  explainDenial,
  judge,
  type Matrix,
} from "@/lib/core/permissions";
import { untilOpenMs } from "@/lib/core/permissions-hours";
import type { RunSnapshot } from "@/lib/core/run";
import type { StepDone } from "@/lib/core/step-result";
import type { Plan } from "@/lib/core/tool";
import { stepOf } from "@/lib/core/workflow";
import type { Engine } from "./engine";
import { readUse } from "./ledger";
import type { ToolAccess } from "./tool-access";

/** Publishing wakes a run that waits for its hours. A change of role does not, so it also looks by itself. */
const LONGEST_WAIT_MS = 3_600_000;

const NOTHING_USED = new Map<string, number>();

/** The plan with its place under the rule's limit, and the version that allowed it. */
export type Allowed = { plan: Plan; matrixVersion: number };

/** Puts an action to the permission matrix, and says what a denial means for the run. */
export class Permission {
  constructor(
    private readonly engine: Pick<Engine, "permissions" | "connection">,
    private readonly access: ToolAccess,
  ) {}

  /** It looks at a limit now, so that nobody is asked to approve what will be refused. The commit judges it. */
  async toOpen(tool: string, plan: Plan, isApproved: boolean): Promise<Result<Allowed> | StepDone> {
    const { matrix, asking } = await this.question(tool, plan.facts);
    const { workspaceId } = this.access.run;
    let judgement = judge(matrix, asking, NOTHING_USED);
    if (judgement.kind === "allowed" && judgement.claim) {
      const used = await readUse(this.engine.connection.db, workspaceId, countersOf(matrix, asking));
      judgement = judge(matrix, asking, used);
    }
    if (judgement.kind === "denied") return this.deny(tool, matrix.version, judgement, isApproved);

    const [first, ...rest] = plan.effects;
    const counted = { ...first, reservations: first.reservations.concat(judgement.claim ?? []) };
    return ok({ plan: { ...plan, effects: [counted, ...rest] }, matrixVersion: matrix.version });
  }

  /** For a send that has had to wait. It was counted when it was opened, so no limit stops it now. */
  async toSend({ tool, terms }: Effect): Promise<Failed | null> {
    if (terms.compensates) return null;
    const { matrix, asking } = await this.question(tool, undefined);
    const judgement = judge(matrix, asking, NOTHING_USED);
    if (judgement.kind === "allowed") return null;
    const outcome = this.deny(tool, matrix.version, judgement, true);
    if (outcome.kind === "failed") return outcome;
    // An open effect cannot be skipped. It fails, and the step's edge for that leads the same way.
    return failed("INVALID_INPUT", judgement.code, explainDenial(tool, judgement));
  }

  /** A denial declines the run, but only where that is the truth of it. */
  deny(tool: string, matrixVersion: number, denial: Denial, isApproved: boolean): Failed | StepDone {
    const { run, recorder } = this.access;
    const { code, rule } = denial;
    const message = explainDenial(tool, denial);
    const context = { rule, matrixVersion };
    const hasPaid = moneyStands(run);

    // What people have approved, and the telling of what has been decided, keep until the hours open.
    if (denial.code === "outside_hours" && (isApproved || hasPaid || run.failure)) {
      const retryAfterMs = untilOpenMs(denial.spans, recorder.startedAtMs, LONGEST_WAIT_MS);
      const details = { costless: true, retryAfterMs, context };
      const wait = failed("TRANSIENT", code, `${message} It waits for those hours.`, details);
      const isOnRecord = run.setback?.code === code && run.setback.context?.matrixVersion === matrixVersion;
      return isOnRecord ? wait : this.access.refuse(tool, context, wait);
    }

    // A run that has paid must not end as declined, so it goes to a person.
    const refusal = failed(hasPaid ? "UNKNOWN" : "POLICY_DENIED", code, message, { context });
    this.access.refuse(tool, context, refusal);
    return canDoWithout(run, hasPaid) ? { kind: "done", output: { skipped: message } } : refusal;
  }

  private async question(action: string, facts: unknown): Promise<{ matrix: Matrix; asking: Asking }> {
    const { permissions, connection } = this.engine;
    const { run } = this.access;
    const { workspaceId, startedBy, customerId } = run;
    const matrix = await permissions.matrixOf(workspaceId);
    const [kind, id] = startedBy.split(":");
    const staff = kind === "staff" && id ? await permissions.staffMember(workspaceId, id) : null;
    const managedBy = staff && permissions.managerOf(run, facts);
    return {
      matrix,
      asking: { action, startedBy, staff, customerId, managedBy, nowMs: connection.clock.nowMs() },
    };
  }
}

/** Whether the workflow goes the same way however the step ends, as it does after a notice. */
function canDoWithout({ workflow, step }: RunSnapshot, hasPaid: boolean): boolean {
  const { approval, exits } = stepOf(workflow, step);
  if (approval || (exits.has("denied") && !hasPaid)) return false;
  return exits.has("failed") && exits.get("failed")?.to === exits.get("done")?.to;
}
