export { Conversations, type StoredMessage } from "./conversations";
export { isRated, type Member, Notice } from "./handling";
export type { Conversation, ConversationState, NewMessage } from "./journal";
