import { Address } from "@/lib/after-sales/account";
import { maskCardNumbers } from "@/lib/after-sales/chat/card-numbers";
import type { Said } from "@/lib/after-sales/chat/messages";
import { Orders } from "@/lib/after-sales/order";
import type { Customer } from "../actor";
import type { App } from "../app";

const ASK_WITHIN_MS = 5000;

/** It happens before a run exists, since a run's input is stored. The shop is asked only if there is something to hide. */
export async function withoutCardNumbers(app: App, customer: Customer, said: Said): Promise<Said> {
  if (JSON.stringify(masked(said, [])) === JSON.stringify(said)) return said;
  return masked(said, await ownOrderIds(app, customer));
}

/** Every field that a customer types into. */
function masked(said: Said, ownOrderIds: string[]): Said {
  const mask = (text: string) => maskCardNumbers(text, ownOrderIds);
  if ("text" in said) return { ...said, text: mask(said.text) };
  if (said.type === "confirm" && said.word) return { ...said, word: mask(said.word) };
  if (said.type !== "address") return said;
  const parts = Object.entries(said.address).map(([part, text]) => [part, mask(text)]);
  return { ...said, address: Address.parse(Object.fromEntries(parts)) };
}

/** None where the shop does not answer: a hidden order number can be typed again. */
async function ownOrderIds(app: App, { workspaceId, id: customerId }: Customer): Promise<string[]> {
  const tool = (await app.engine.tools(workspaceId, "list_orders", {}))?.tool;
  if (tool?.kind !== "read") return [];
  const signal = AbortSignal.timeout(ASK_WITHIN_MS);
  const listed = await tool.read({}, { customerId, signal, jobs: {}, mayBeStale: true }).catch(() => null);
  return listed?.kind === "ok" ? Orders.parse(listed.value.value).map(({ id }) => id) : [];
}
