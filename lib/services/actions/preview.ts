import { z } from "zod";
import {
  ActionRequest,
  describePreview,
  explainRefusal,
  type PreviewContext,
  previewAction,
} from "@/lib/after-sales/actions";
import { POLICY_NAME } from "@/lib/after-sales/policy";
import { Locale } from "@/lib/after-sales/wording";
import { Identifier } from "@/lib/core/identifier";
import { openReader } from "@/lib/runtime/reader";
import { type Actor, authorize } from "../actor";
import type { App } from "../app";
import { parseInput } from "../service-error";

export const ForCustomer = z.strictObject({
  customerId: Identifier,
  request: ActionRequest,
  locale: Locale.default("en"),
});

/** What previews and reads need, for someone who acts for a customer. */
export async function actingFor(app: App, actor: Actor, customerId: string): Promise<PreviewContext> {
  authorize(actor, "runs.start");
  const { workspaceId } = actor;
  return {
    reader: openReader(app.engine.tools, workspaceId, customerId),
    db: app.workspace(workspaceId),
    policy: await app.policies.require(workspaceId, POLICY_NAME),
    nowMs: app.clock.nowMs(),
  };
}

/** The card to confirm and the request to start, or else why not. */
export async function previewForCustomer(app: App, actor: Actor, input: unknown) {
  const { customerId, request, locale } = parseInput(ForCustomer, input);
  const preview = await previewAction(await actingFor(app, actor, customerId), request);
  if (preview.kind === "failed")
    return { kind: "refused" as const, reason: explainRefusal(preview.failure, locale) };
  const { request: pinned, risk } = preview.value;
  return { kind: "ready" as const, request: pinned, risk, card: describePreview(preview.value, locale) };
}
