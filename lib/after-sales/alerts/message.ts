import { z } from "zod";

/** Plain text throughout. `url` only ever opens the console. */
export const Message = z.strictObject({
  subject: z.string().optional(),
  text: z.string(),
  url: z.string().optional(),
});
export type Message = z.infer<typeof Message>;

export const Buttons = z.strictObject({
  /** Comes back with a click. It names the request, and the arguments that the message showed. */
  ref: z.string(),
  /** What a person confirms before either counts. */
  approving: z.string(),
  rejecting: z.string(),
  reasons: z.array(z.strictObject({ id: z.string(), label: z.string() })),
});
export type Buttons = z.infer<typeof Buttons>;

/** A connector is given those of these that it takes. */
export const StaffAlert = Message.extend({
  buttons: Buttons.optional(),
  for_admins: z.boolean().optional(),
  /** Linked accounts, whose owners should be called by name. */
  mentions: z.array(z.string()).optional(),
});
export type StaffAlert = z.infer<typeof StaffAlert>;
