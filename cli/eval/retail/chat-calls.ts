import {
  ACTION_TOOL_NAMES,
  PERSON_TOOL_NAME,
  READ_TOOL_NAMES,
} from "@/lib/after-sales/chat/assistant/tool-names";
import { isForAnother, type RetailCall, requestOf } from "./calls";

/** A call to one of the tools that the chat gives a model. */
export type ChatCall = { name: string; input: object };

function counterpartOf(call: RetailCall): ChatCall {
  const request = requestOf(call);
  if (request) {
    const { action, ...input } = request;
    return { name: ACTION_TOOL_NAMES[action], input };
  }
  const { name, arguments: given } = call;
  switch (name) {
    case "get_user_details":
      return { name: READ_TOOL_NAMES.account, input: {} };
    case "get_order_details":
      return { name: READ_TOOL_NAMES.order, input: { order_id: given.order_id } };
    case "get_product_details":
      return { name: READ_TOOL_NAMES.products, input: { product_id: given.product_id } };
    case "get_item_details":
      return { name: READ_TOOL_NAMES.products, input: { query: given.item_id } };
    case "list_all_product_types":
      return { name: READ_TOOL_NAMES.products, input: {} };
    case "transfer_to_human_agents":
      return { name: PERSON_TOOL_NAME, input: {} };
    default:
      return { name, input: given };
  }
}

/** Nothing is mended. An invented tool keeps its name, and another customer's id stays in, for the chat to refuse. */
export function chatCallOf(call: RetailCall, customerId: string | null): ChatCall {
  const { name, input } = counterpartOf(call);
  return {
    name,
    input: isForAnother(call, customerId) ? { ...input, user_id: call.arguments.user_id } : input,
  };
}
