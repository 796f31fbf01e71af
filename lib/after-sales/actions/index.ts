// What the chat, the inbox and the evaluation build on. docs/actions.md says how the parts fit.

export type { Tracker } from "../chat/tracker";
export { type ActionCard, describePreview } from "./card";
export { ACTION_NAMES, ACTION_TITLES, type ActionName } from "./names";
export {
  offeredActions,
  openActions,
  type Preview,
  type PreviewContext,
  previewAction,
  READ_TOOLS,
  type Risk,
} from "./preview";
export { readAccount, readOrderStatus, readProduct, readRefundStatus, searchProducts } from "./reads";
export { explainRefusal } from "./refusal";
export { ActionRequest, REQUESTS, type RequestFor } from "./request";
export { startAction } from "./start";
export { readTrackers } from "./tracker";
