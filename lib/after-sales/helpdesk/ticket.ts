import { z } from "zod";
import { Identifier, Name } from "@/lib/core/identifier";

// The canonical shapes, onto which a connector maps its helpdesk's own.

const Id = z.union([z.string(), z.int().transform(String)]).pipe(Identifier);

/** An event only points to its ticket. What is said there, and by whom, is read from the helpdesk. */
export const TicketEvent = z.object({ ticket_id: Id });

export const Ticket = z.object({
  subject: z.string().nullish(),
  requester: z.object({ id: Id, email: z.string().nullish() }),
  /** The helpdesk has marked it as a request for a refund. */
  after_sales: z.boolean(),
  /** It takes no more comments. */
  closed: z.boolean(),
});
export type Ticket = z.infer<typeof Ticket>;

export const Comment = z.object({
  id: Id,
  author_id: Id,
  text: z.string(),
  public: z.boolean(),
  /** We wrote it, under whatever account. */
  ours: z.boolean(),
  /** A machine wrote it, as an out-of-office reply. */
  automatic: z.boolean().default(false),
  /** The helpdesk is not sure that its author wrote it. */
  doubted: z.boolean().default(false),
});
export type Comment = z.infer<typeof Comment>;

/** Oldest first. */
export const Comments = z.array(Comment);

/** A ticket's id means something only at its own helpdesk. */
export const TicketAddress = z.object({ connector: Name, ticket_id: Identifier });
export type TicketAddress = z.infer<typeof TicketAddress>;
