import { z } from "zod";
import { type AgentTool, agentTool } from "@/lib/agent/loop/tools";
import { ok } from "@/lib/core/failure";
import { offeredActions } from "../../actions";
import type { OpenTurn } from "../turn-context";
import { actionTool } from "./action-tools";
import { helpTools } from "./help-tools";
import { checkRefundsTool, listOrdersTool, trackOrderTool } from "./order-tools";
import { findProductsTool, viewAccountTool } from "./shop-tools";
import { PERSON_TOOL_NAME } from "./tool-names";

const personTool = agentTool({
  name: PERSON_TOOL_NAME,
  description:
    "Hands the chat to staff, when the customer asks or no tool can help. Not for getting approval.",
  input: z.strictObject({}),
  run: async () => ok({ text: "A person has been asked to join.", handOver: true }),
});

/** Only what the connected shop can do. They depend on nothing that is said, so they are the same every turn. */
export async function toolsFor(
  turn: OpenTurn,
  { hasArticles }: { hasArticles: boolean },
): Promise<AgentTool[]> {
  const offered = await offeredActions(turn.step);
  const canSearch = await turn.step.offers("search_products");
  const ifOffered = async (read: string, ...tools: AgentTool[]) =>
    (await turn.step.offers(read)) ? tools : [];
  return [
    ...(await ifOffered("list_orders", listOrdersTool(turn))),
    ...(await ifOffered("get_order", trackOrderTool(turn, offered), checkRefundsTool(turn))),
    ...(await ifOffered("get_account", viewAccountTool(turn))),
    ...(await ifOffered("get_product", findProductsTool(turn, { canSearch }))),
    ...(hasArticles ? helpTools(turn) : []),
    ...offered.map((action) => actionTool(turn, action)),
    personTool,
  ];
}
