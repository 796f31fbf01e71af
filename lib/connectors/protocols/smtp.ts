import type { Socket } from "node:net";
import { Readable } from "node:stream";
import SMTPConnection from "nodemailer/lib/smtp-connection";
import { z } from "zod";
import type { Meaning } from "../document/mapping";
import { hostnameOf } from "../egress";
import { scrub } from "../identity/scrub";
import { type ComposedMail, composeMail, fillMail, type Mail } from "./mail";
import type { RawReply, RequestOf, Setting, Transport } from "./transport";
import { isUntrusted, overWire, type Wire, withoutTls } from "./wire";

type Login = { username: string; password: string } | null;

/** An error that carries the server's own answer. Its code tells the stage. */
const Refusal = z.object({ code: z.string(), responseCode: z.int().min(400).max(599), response: z.string() });
type Refusal = z.infer<typeof Refusal>;

const PORTS = { implicitTls: 465, submission: 587 };
const CLOSING = 421;
const SIGN_IN_FIRST = 530;

function meaningOf({ code, responseCode: status }: Refusal, wire: Wire): Meaning {
  // A server may close at any moment, so after the data that is no verdict on the mail.
  const isVerdict = code === "EENVELOPE" || (code === "EMESSAGE" && status !== CLOSING);
  if (wire.pastRecall && !isVerdict) return "faulted";
  if (status === CLOSING) return "unavailable";
  // One full or greylisted mailbox must not count against the whole server.
  if (status < 500) return "rate_limited";
  return code === "EAUTH" || status === SIGN_IN_FIRST ? "unauthorized" : "rejected";
}

/** A server may quote a command back, and these carried the password in base64. */
function withoutPassword(response: string, login: Login): string {
  const sent = login ? [`\0${login.username}\0${login.password}`, login.password] : [];
  return scrub(
    response,
    sent.map((text) => Buffer.from(text).toString("base64")),
  );
}

/** Gives the server's last answer. */
function deliver(client: SMTPConnection, wire: Wire, login: Login, mail: ComposedMail | null) {
  return new Promise<string>((resolve, reject) => {
    const orReject = (next: () => void) => (error?: Error | null) => (error ? reject(error) : next());
    const done = () => resolve(String(client.lastServerResponse));

    function send() {
      if (!mail) return done();
      const data = new Readable({
        // It is first read when the server has asked for the data.
        read() {
          wire.pastRecall = true;
          this.push(mail.bytes);
          this.push(null);
        },
      });
      client.send(mail.envelope, data, orReject(done));
    }

    function signIn() {
      if (!login) return send();
      client.login({ user: login.username, pass: login.password }, orReject(send));
    }

    client.on("error", reject);
    client.on("end", () => reject(new Error("The server closed the connection")));
    client.connect(orReject(signIn));
  });
}

export function smtpTransport(setting: Setting<"smtp">): Transport<RequestOf<"smtp">, { mail: Mail | null }> {
  const { config, evaluate } = setting;
  const requireTLS = config.protocol.tls === "verify";
  return {
    render: async ({ mail }, variables) => ({
      mail: mail ? await fillMail(evaluate, mail, variables) : null,
    }),
    async send(rendered, call) {
      const mail = rendered.mail && (await composeMail(rendered.mail));
      const login = await call.credentials.login();
      const secure = call.url.protocol === "smtps:";

      async function converse(wire: Wire): Promise<RawReply> {
        const client = new SMTPConnection({
          connection: wire as unknown as Socket,
          host: hostnameOf(call.url),
          secure,
          requireTLS,
          ignoreTLS: !requireTLS,
          greetingTimeout: config.parameters.timeout_ms,
        });
        // Its timers would otherwise outlive a wire that was cut.
        wire.once("close", () => client.close());
        try {
          const response = await deliver(client, wire, login, mail);
          client.quit();
          const body = { response: withoutPassword(response, login), message_id: mail?.id };
          return { status: Number.parseInt(response, 10), headers: {}, body, means: "ok" };
        } catch (error) {
          const refusal = Refusal.safeParse(error).data;
          const hasNoTls = refusal?.code === "ETLS" && refusal.responseCode >= 500;
          if (hasNoTls || (client._socket && isUntrusted(client._socket))) throw withoutTls();
          if (!refusal) throw new Error(withoutPassword(String(error), login));
          const body = { response: withoutPassword(refusal.response, login) };
          return { status: refusal.responseCode, headers: {}, body, means: meaningOf(refusal, wire) };
        }
      }
      return overWire(setting, call, secure ? PORTS.implicitTls : PORTS.submission, converse);
    },
    close: async () => {},
  };
}
