import { onTestFinished } from "vitest";
import { EMAIL } from "@/lib/after-sales/templates/email";
import { pointedAt } from "../connect";
import { startMailSink, type Tls } from "./mail-sink";

/** A real SMTP server for one test, with the email template pointed at it. */
export async function openMailServer(options: Tls = {}) {
  const { port, close, ...sink } = await startMailSink(EMAIL.document.identity.username, options);
  onTestFinished(close);
  const document = pointedAt(EMAIL.document, `${options.secure ? "smtps" : "smtp"}://localhost:${port}`);
  document.protocol.tls = options.cert ? "verify" : "off";
  return { ...sink, document, secrets: { password: sink.account.password } };
}
