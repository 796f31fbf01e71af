import { CHAT_WORKFLOW } from "./chat/workflow";
import { REFUND_WORKFLOW } from "./refund/workflow";
import { TEST_MESSAGE_WORKFLOW } from "./test-message/workflow";

/** The workflows that every workspace is given, by name. */
export const BUILT_IN_WORKFLOWS = {
  refund: REFUND_WORKFLOW,
  chat: CHAT_WORKFLOW,
  test_message: TEST_MESSAGE_WORKFLOW,
};
