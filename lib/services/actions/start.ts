import { Identifier } from "@/lib/core/identifier";
import type { Actor } from "../actor";
import type { App } from "../app";
import { startRun } from "../runs/start";
import { parseInput } from "../service-error";
import { ForCustomer } from "./preview";

/** `key` is made for each card that is confirmed, so that a double click starts one run. */
const Confirmation = ForCustomer.extend({ key: Identifier });

export function startForCustomer(app: App, actor: Actor, input: unknown) {
  const { key, customerId, locale, request } = parseInput(Confirmation, input);
  const { action, ...fields } = request;
  return startRun(app, actor, key, {
    workflow: action,
    input: { ...fields, customer_id: customerId, locale },
  });
}
