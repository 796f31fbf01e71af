import { z } from "zod";
import type { Duties } from "@/lib/after-sales/duties";
import { DUTIES } from "@/lib/after-sales/operations";
import type { Template } from "@/lib/after-sales/templates/template";
import type { TestMessage } from "@/lib/after-sales/test-message/tool";
import { standingOf } from "@/lib/core/run-status";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { authorize, type Staff } from "../actor";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";
import { type Connection, openConnection, startFrom, templatesFor } from "./connections";
import { examine } from "./duty-step";
import { type Finding, stepOf } from "./finding";
import { latestStepRun, Previous, type StepRun, startStepRun } from "./step-runs";

function takesAddress({ mapping }: Template["document"] | Connection["config"]): boolean {
  return Object.hasOwn(mapping.operations.send_message?.input.properties ?? {}, "email");
}

type Route = { duty: "messages" | "alerts"; connection: Connection };

/** The way that `send_test_message` takes. */
function routeOf(connections: Connection[], duties: Duties): Route | undefined {
  const messenger = connections.find(({ name }) => name === duties.messages);
  if (messenger && takesAddress(messenger.config)) return { duty: "messages", connection: messenger };
  const alerter = connections.find(({ name }) => name === duties.alerts);
  return alerter && { duty: "alerts", connection: alerter };
}

function withoutRoute(connections: Connection[]): Finding {
  const mailer = connections.find(({ config }) => takesAddress(config));
  if (mailer) {
    const text = `${mailer.title} could send mail. Switch it on, and give it the duty “${DUTIES.messages.title}”.`;
    return { state: "todo", text, next: [openConnection(mailer)] };
  }
  const mailers = templatesFor("messages").filter(({ document }) => takesAddress(document));
  return {
    state: "todo",
    text: "No connector can write to an email address or alert staff yet.",
    next: [...new Set([...mailers, ...templatesFor("alerts")])].map(startFrom),
  };
}

function outcomeOf(run: StepRun, connection: Connection): Finding {
  const { title } = connection;
  if (run.status === "SUCCEEDED")
    return { state: "done", text: `${title} accepted the test message. See that it has arrived.` };
  if (standingOf(run.status) === "working" && !run.trouble) return { state: "underway", text: "Sending…" };
  const text = `The test message has not been accepted. ${run.trouble ?? ""}`.trim();
  return { state: "problem", text, next: [openConnection(connection)] };
}

/** A test of another connector, or of an earlier version, says nothing of this one. */
function bearsOn(run: StepRun, { duty, connection }: Route): boolean {
  const pin = run.pins[duty];
  if (!pin) return run.status !== "SUCCEEDED";
  return pin.connector === connection.name && pin.version === connection.version;
}

export async function mailStep(
  db: WorkspaceDatabase,
  staff: Staff,
  connections: Connection[],
  duties: Duties,
) {
  const route = routeOf(connections, duties);
  if (!route) return { ...stepOf([withoutRoute(connections)]), run: null, test: null };
  const { duty, connection } = route;
  const readiness = examine(connection);
  if (readiness.state === "todo") return { ...stepOf([readiness]), run: null, test: null };

  const latest = await latestStepRun(db, "test_message");
  const run = latest && bearsOn(latest, route) ? latest : null;
  const recipient = duty === "messages" ? staff.email : "your staff";
  const untested: Finding = {
    state: "todo",
    text: `Send a test message through ${connection.title} to ${recipient}.`,
  };
  const tested = run ? outcomeOf(run, connection) : untested;
  const testedAtMs = run ? Date.parse(run.createdAt) : 0;
  // Mail servers are checked seldom, so of a failed check and a test, the later one is believed.
  const isDown = readiness.state === "problem" && (connection.health?.atMs ?? 0) > testedAtMs;
  return { ...stepOf([isDown ? readiness : tested]), run, test: { previous: latest?.id ?? null } };
}

const TestRequest = z.strictObject({ previous: Previous });
export type TestRequest = z.infer<typeof TestRequest>;

/** Only a worker writes to the outside, so this starts a run, which goes through the gateway and the ledger. */
export async function sendTestMessage(app: App, staff: Staff, request: unknown) {
  authorize(staff, "set_up.manage");
  const { previous } = parseInput(TestRequest, request);
  if (!(await app.engine.tools(staff.workspaceId, "send_test_message", {})))
    throw new ServiceError("unavailable", "No connector can write to an email address or alert staff.");
  const input: TestMessage = { user_id: staff.id };
  return startStepRun(app, staff, { workflow: "test_message", previous, input, customerId: null });
}
