"use server";

import { actInConversation, previewInConversation } from "@/lib/services/conversations/act";
import { type Move, moveConversation } from "@/lib/services/conversations/handle";
import { openTicket } from "@/lib/services/conversations/ticket";
import { showTyping, type Writing, writeMessage } from "@/lib/services/conversations/write";
import { answerOf, staffAction } from "../staff-action";

export async function move(input: Move & { id: string }) {
  return staffAction(moveConversation, input);
}

export async function write(input: Writing) {
  return staffAction(writeMessage, input);
}

export async function typing(input: { id: string }) {
  return staffAction(showTyping, input);
}

export async function handOff(input: { id: string }) {
  return staffAction(openTicket, input);
}

export async function preview(input: { id: string; request: unknown }) {
  return answerOf(previewInConversation, input);
}

export async function act(input: { id: string; key: string; request: unknown; word: string }) {
  return staffAction(async (app, staff) => void (await actInConversation(app, staff, input)), input);
}
