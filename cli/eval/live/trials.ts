import { sum } from "@/lib/core/money";
import { SetupError } from "@/lib/platform/setup-error";
import type { InstallFlags } from "../../commands/subcommand";
import { type Outcome, percentOf, type Report } from "../report";
import { requestOf } from "../retail/calls";
import { chatCallOf } from "../retail/chat-calls";
import { compareRecords, groupOf, readTasks, type Task } from "../retail/task";
import { CustomerChat } from "../rig/customer-chat";
import { playCases } from "../rig/play-cases";
import { openRigs, type Rig } from "../rig/rig";
import type { Records } from "../rig/shop";
import { readConfiguredModel, useModel } from "./configured-model";
import { chanceAllPass, scoreCalls } from "./measures";
import { playCustomer } from "./simulated-customer";

function partOf({ instruction, place }: Task): string {
  const parts = typeof instruction === "string" ? [instruction] : Object.values(instruction ?? {});
  const part = parts.filter(Boolean).join("\n").trim();
  if (!part) throw new SetupError(`${place} has no instruction, from which --live plays the customer.`);
  return part;
}

async function playTrial(rig: Rig, opening: Records, task: Task, part: string) {
  const { app, workspaceId, shop } = rig;
  const chat = new CustomerChat(rig, task.user_id);
  const ending = await playCustomer(rig, chat, part);

  const writes = task.actions.filter((action) => requestOf(action) && !action.expected_error);
  const wanted = writes.map((action) => chatCallOf(action, task.user_id));
  const agentCalls = await app.workspace(workspaceId).modelCall.findMany({
    where: { conversationId: { not: null } },
    select: { outcome: true },
  });
  return {
    task,
    ending,
    ...compareRecords(task, opening, await shop.records()),
    tools: scoreCalls(wanted, (await chat.toolUse()).calls),
    modelCalls: agentCalls.length,
    failedCalls: agentCalls.filter(({ outcome }) => outcome !== "ok").length,
    spent: await app.agent.caller.meter.today(workspaceId),
  };
}

type Trial = Awaited<ReturnType<typeof playTrial>>;

function outcomeOf(task: Task, trials: Trial[]): Outcome {
  const failed = trials.filter(({ passed }) => !passed);
  return {
    id: task.id,
    measure: "Tasks that end in the expected records in every trial",
    group: groupOf(task),
    passed: failed.length === 0,
    expected: failed.map(({ expected }) => expected),
    actual: failed.map(({ actual, ending }) => ({ ...actual, ending })),
  };
}

function figuresOf(byTask: Trial[][], trialsEach: number): Report["figures"] {
  const trials = byTask.flat();
  const total = (count: (trial: Trial) => number) => sum(trials.map(count));
  const mean = (count: (trial: Trial) => number) => (total(count) / trials.length).toFixed(1);
  const share = (part: number, whole: number) =>
    `${part}/${whole}${whole ? `, ${percentOf(part, whole)}` : ""}`;

  const passes = byTask.map((own) => own.map(({ passed }) => passed));
  const passRates = Array.from({ length: trialsEach }, (_, index): [string, string] => {
    const chances = passes.map((own) => chanceAllPass(own, index + 1));
    return [`pass^${index + 1}`, percentOf(sum(chances), chances.length)];
  });
  const rightTool = total(({ tools }) => tools.rightTool);
  const usd = total(({ spent }) => spent.usd);
  return [
    ...passRates,
    [
      "Tool choice",
      share(
        rightTool,
        total(({ tools }) => tools.wanted),
      ),
    ],
    [
      "Argument accuracy",
      share(
        total(({ tools }) => tools.rightArguments),
        rightTool,
      ),
    ],
    ["Tool calls per task", mean(({ tools }) => tools.made)],
    ["Model calls per task", mean(({ modelCalls }) => modelCalls)],
    ["Model calls that failed", String(total(({ failedCalls }) => failedCalls))],
    ["Tokens, with the customer's", String(total(({ spent }) => spent.inputTokens + spent.outputTokens))],
    ...(usd > 0 ? [["Cost", `USD ${usd.toFixed(2)}`] satisfies [string, string]] : []),
  ];
}

/** The configured model plays both the agent, in the real chat, and the customer. */
export async function evaluateLive(
  path: string,
  storeFile: string,
  trialsEach: number,
  install: InstallFlags,
): Promise<Report> {
  const tasks = readTasks(path);
  const cases = tasks.flatMap((task) =>
    Array.from({ length: trialsEach }, () => ({ task, part: partOf(task) })),
  );
  const model = await readConfiguredModel(install);
  const trials = await playCases(cases, (defer) =>
    openRigs({ storeFile, caseCount: cases.length }, defer, async (rig) => {
      await useModel(rig, model);
      const opening = await rig.shop.records();
      return ({ task, part }: (typeof cases)[number]) => playTrial(rig, opening, task, part);
    }),
  );
  const trialsOf = (task: Task) => trials.filter((trial) => trial.task === task);
  return {
    outcomes: tasks.map((task) => outcomeOf(task, trialsOf(task))),
    figures: figuresOf(tasks.map(trialsOf), trialsEach),
  };
}
