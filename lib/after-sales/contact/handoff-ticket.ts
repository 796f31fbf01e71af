import { z } from "zod";
import { failed, ok, type Result } from "@/lib/core/failure";
import type { StepResult } from "@/lib/core/step-result";
import type { ActionTool, Caller } from "@/lib/core/tool";
import type { WorkflowDocument } from "@/lib/core/workflow-document";
import type { StepContext } from "@/lib/runtime/step";
import type { BackOffice } from "../back-office";
import type { Content } from "../chat/messages";
import type { Providers } from "../tools/providers";
import { Locale } from "../wording";
import { transcriptOf } from "./transcript";
import { CONTACT_WORDS } from "./words";

export const HANDOFF = "handoff";

/** `through` is the sequence of the transcript's last message, so that every attempt sends the same words. */
export const Handoff = z.strictObject({ through: z.int().nonnegative() });
export type Handoff = z.infer<typeof Handoff>;

const MOST_MESSAGES = 100;

const NewTicket = z.strictObject({ subject: z.string(), text: z.string() });
const Opened = z.object({ effects: z.tuple([z.object({ providerRef: z.string() })]) });

export const HANDOFF_WORKFLOW: WorkflowDocument = {
  title: "Handoff to the helpdesk",
  steps: [
    {
      id: "open",
      title: "Open a ticket",
      uses: "handoff.open_ticket",
      phase: "EXECUTING",
      tools: ["create_ticket"],
      retry: { max_attempts: 12 },
    },
    { id: "tell", title: "Tell the customer", uses: "handoff.tell_customer", phase: "VERIFYING" },
  ],
  edges: [
    { from: "open", to: "tell" },
    { from: "open", on: "failed", to: "FAILED" },
    { from: "tell", to: "SUCCEEDED" },
  ],
};

function conversationOf(office: BackOffice, { run: { workspaceId, customerId } }: StepContext) {
  if (customerId === null) throw new Error("A handoff has a customer");
  return office.conversations.open(workspaceId, customerId);
}

export async function openTicket(office: BackOffice, step: StepContext): Promise<StepResult> {
  const { through } = Handoff.parse(step.run.input);
  const conversation = await conversationOf(office, step);
  const text = transcriptOf(await office.conversations.recent(conversation, MOST_MESSAGES, through + 1));
  return { kind: "act", tool: "create_ticket", args: { subject: "Your chat with us", text } };
}

export async function tellOfTicket(office: BackOffice, step: StepContext): Promise<StepResult> {
  const [{ providerRef: ticket }] = Opened.parse(step.outputOf("handoff.open_ticket")).effects;
  const conversation = await conversationOf(office, step);
  const content: Content = { text: CONTACT_WORDS[Locale.parse(conversation.locale)].ticketOpened(ticket) };
  const message = { key: `ticket:${step.run.id}`, author: "assistant" as const, content };
  await office.conversations.handling.passToHelpdesk(conversation, message, `run:${step.run.id}`);
  return { kind: "done", output: { ticket } };
}

/** It names no requester. That is the run's customer, at the address that the shop has for them. */
export async function createTicketTool(
  providers: Providers,
): Promise<ActionTool<z.infer<typeof NewTicket>> | null> {
  const create = await providers.action("create_ticket");
  if (!create) return null;
  const getAccount = await providers.read("get_account");
  const listOrders = await providers.read("list_orders");

  type Person = { id: string; name: string; email?: string | null };
  async function peopleKnown(caller: Caller): Promise<Result<Person[]>> {
    const customer = { customer_id: caller.customerId };
    const account = await getAccount?.(customer, caller);
    if (account?.kind === "ok") return ok([account.value.value]);
    const orders = await listOrders?.(customer, caller);
    if (orders?.kind === "failed") return orders;
    return ok(orders?.value.value.map((order) => order.customer) ?? []);
  }

  return {
    ...create,
    input: NewTicket,
    undo: { kind: "irreversible" },
    async plan(ticket, caller) {
      const known = await peopleKnown(caller);
      if (known.kind === "failed") return known;
      const requester = known.value.find(({ id, email }) => id === caller.customerId && email);
      if (!requester)
        return failed("INVALID_INPUT", "no_address", "The shop has no email address for the customer.");
      const { id: customer_id, name, email } = requester;
      return create.plan({ ...ticket, customer_id, name: name || email, email }, caller);
    },
  };
}
