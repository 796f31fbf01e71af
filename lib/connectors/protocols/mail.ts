import { domainToASCII } from "node:url";
import MailComposer from "nodemailer/lib/mail-composer";
import { encodeWord } from "nodemailer/lib/mime-funcs";
import { z } from "zod";
import type { Evaluate } from "../expression";
import { NotSent } from "../not-sent";
import type { RequestOf, Variables } from "./transport";

/** One bare address, in any script. It has none of the marks that could begin a name, a group or a second one. */
const Address = z
  .string()
  .trim()
  .max(254)
  .regex(/^[^\s\p{C}"(),:;<>@[\\\]]+@[\p{L}\p{M}\p{N}-]+(\.[\p{L}\p{M}\p{N}-]+)*$/u, {
    error: "Must be one email address",
  });

const OneLine = z.string().transform((text) => text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " "));

const Mail = z.object({
  from: Address,
  from_name: OneLine.default(""),
  to: Address,
  subject: OneLine,
  // Some servers take a dot between bare carriage returns for the end of the mail.
  text: z.string().transform((text) => text.replace(/\r\n|\r|\n/g, "\r\n")),
});
export type Mail = z.output<typeof Mail> & { message_id: string };

/** What a reader would decode, or what has no space at which to fold its line. */
const UNSAFE_AS_IT_IS = /=\?|\S{900}/;
const ENCODED_WORD_LENGTH = 52;

export async function fillMail(
  evaluate: Evaluate,
  sources: NonNullable<RequestOf<"smtp">["mail"]>,
  variables: Variables,
): Promise<Mail> {
  if (variables.key === undefined) throw new Error("Only an action can send a mail");
  const fields: Record<string, unknown> = {};
  for (const [name, source] of Object.entries(sources)) fields[name] = await evaluate(source, variables);
  if (!Address.safeParse(fields.to).success)
    throw new NotSent("INVALID_INPUT", "address_invalid", "The recipient is not one email address.");

  const mail = Mail.parse(fields);
  const domain = domainToASCII(mail.from.slice(mail.from.indexOf("@") + 1));
  return { ...mail, message_id: `<${encodeURIComponent(variables.key)}@${domain}>` };
}

export async function composeMail({ from, from_name, to, subject, text, message_id }: Mail) {
  const message = new MailComposer({
    from: { name: from_name, address: from },
    to: { name: "", address: to },
    subject: UNSAFE_AS_IT_IS.test(subject) ? encodeWord(subject, "B", ENCODED_WORD_LENGTH) : subject,
    text,
    messageId: message_id,
    // Keeps an out-of-office reply from answering it.
    headers: { "Auto-Submitted": "auto-generated" },
  }).compile();
  return { id: message_id, envelope: message.getEnvelope(), bytes: await message.build() };
}
export type ComposedMail = Awaited<ReturnType<typeof composeMail>>;
