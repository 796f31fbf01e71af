import { z } from "zod";
import { Identifier } from "@/lib/core/identifier";
import { type Comment, type Ticket, TicketAddress } from "./ticket";

// What a ticket's requester has said. Nobody else's words start or answer anything.

const LONGEST_TEXT = 10_000;

export const Words = z.object({
  text: z.string(),
  /** They may not be the requester's own, or not all of them, so policy may not act on them alone. */
  doubted: z.boolean(),
});
export type Words = z.infer<typeof Words>;

/** How a refund run remembers the ticket that started it. */
export const TicketOrigin = TicketAddress.extend({
  requester_id: Identifier,
  /** The last comment of the request. Those after it are replies. */
  comment_id: Identifier,
  doubted: z.boolean(),
});
export type TicketOrigin = z.infer<typeof TicketOrigin>;

export function byRequester({ requester }: Ticket, comments: Comment[]): Comment[] {
  return comments.filter(
    (comment) => comment.author_id === requester.id && comment.public && !comment.ours && !comment.automatic,
  );
}

/** All of them, where none is the one sought. */
export function after(comments: Comment[], isSought: (comment: Comment) => boolean): Comment[] {
  return comments.slice(comments.findIndex(isSought) + 1);
}

export function wordsOf(comments: Comment[], subject?: string | null): Words {
  const texts = comments.map(({ text }) => text.trim());
  // Where a ticket is given no subject, helpdesks make one of its first words.
  const heading = subject && !texts[0]?.startsWith(subject) ? [subject] : [];
  const text = [...heading, ...texts].join("\n");
  return {
    text: text.slice(0, LONGEST_TEXT),
    doubted: text.length > LONGEST_TEXT || comments.some(({ doubted }) => doubted),
  };
}
