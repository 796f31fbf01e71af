import { z } from "zod";
import { CHAT_WORDS } from "@/lib/after-sales/chat/words";
import { Address, type CodeMail } from "@/lib/after-sales/contact/sign-in-code";
import { Locale } from "@/lib/after-sales/wording";
import { addCustomerSession, removeCustomerSession } from "@/lib/platform/accounts/customer-sessions";
import { Claim, CODE_LIFE_MINUTES, openCodeRequest, redeemCode } from "@/lib/platform/accounts/sign-in-codes";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";
import { offersCode } from "./front";

const Asking = z.strictObject({ workspace: z.guid(), locale: Locale, email: z.string() });
const Answering = z.strictObject({
  workspace: z.guid(),
  locale: Locale,
  claim: Claim,
  code: z.string().max(100),
});

export type CodeSent = { claim: Claim; life_ms: number };

/** Only the worker finds out whose address it is, so neither the answer nor its timing can tell. */
export async function askForCode(app: App, body: unknown): Promise<CodeSent> {
  const { workspace: workspaceId, locale, email: typed } = parseInput(Asking, body);
  const words = CHAT_WORDS[locale];
  const email = Address.safeParse(typed).data;
  if (!email) throw new ServiceError("invalid", words.notAnAddress);
  if (!(await offersCode(app, workspaceId))) throw new ServiceError("forbidden", words.noCodes);

  const claim = await openCodeRequest(app.workspace(workspaceId), workspaceId, email);
  if (!claim) throw new ServiceError("rate_limited", words.tooManyCodes);
  const input: CodeMail = { request_id: claim.id, email, locale };
  await app.startRun({
    workspaceId,
    requestId: `sign_in_code:${claim.id}`,
    workflow: await app.workflows.require(workspaceId, "sign_in_code"),
    input,
    customerId: null,
    startedBy: "customer",
  });
  return { claim, life_ms: CODE_LIFE_MINUTES * 60_000 };
}

export async function signInWithCode(app: App, body: unknown): Promise<{ token: string }> {
  const { workspace: workspaceId, locale, claim, code } = parseInput(Answering, body);
  const db = app.workspace(workspaceId);
  const redeemed = await redeemCode(db, claim, code.normalize("NFKC").replace(/\D/g, ""));
  if (redeemed.kind === "wrong") throw new ServiceError("invalid", CHAT_WORDS[locale].wrongCode);
  if (redeemed.kind === "over") throw new ServiceError("forbidden", CHAT_WORDS[locale].codeOver);
  const { customerId, customerName } = redeemed;
  return { token: await addCustomerSession(db, { workspaceId, customerId, customerName }) };
}

/** A shop's token is the shop's to end. */
export async function signOut(app: App, token: string | null): Promise<void> {
  if (token) await removeCustomerSession(app.db, token);
}
