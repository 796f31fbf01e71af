import { once } from "node:events";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";

type Stage = "greeting" | "login" | "recipient" | "data";
/** A reply code, the connection dropped, or no answer. At the data, all but a refusal keep the mail. */
type Fault = number | "drop" | "hang";

function fromQuotedPrintable(encoded: string): string {
  const escaped = encoded.replaceAll("=\r\n", "").replaceAll("%", "%25").replaceAll("=", "%");
  return decodeURIComponent(escaped);
}

const fromBase64 = (encoded: string) => Buffer.from(encoded, "base64").toString();

/** The headers and the text, as a mail program would show them. */
function readMail(raw: string) {
  const end = raw.indexOf("\r\n\r\n");
  const lines = raw
    .slice(0, end)
    .replace(/\r\n(?=[ \t])/g, "")
    .split("\r\n");
  const headers = Object.fromEntries(
    lines.map((line) => {
      const [, name, value] = line.match(/^([\w-]+): *(.*)$/);
      const decoded = value.replace(/=\?UTF-8\?([BQ])\?(.*?)\?=(?: (?==\?))?/g, (_, encoding, word) =>
        encoding === "B" ? fromBase64(word) : fromQuotedPrintable(word.replaceAll("_", " ")),
      );
      return [name.toLowerCase(), decoded];
    }),
  );
  const decoders = { base64: fromBase64, "quoted-printable": fromQuotedPrintable };
  const decode = decoders[headers["content-transfer-encoding"]] ?? String;
  return {
    headers,
    text: decode(raw.slice(end + 4))
      .replaceAll("\r\n", "\n")
      .trimEnd(),
  };
}

export type Tls = { key?: unknown; cert?: string; secure?: boolean };

/** A real SMTP server on loopback. Without a certificate it has no TLS. It needs no test runner. */
export async function startMailSink(username: string, options: Tls = {}) {
  const account = { username, password: "the-mail-password" };
  const mails = [];
  const logins = [];
  const faults = new Map<Stage, { fault: Fault; words: string }>();

  function answer(stage: Stage, session, callback, succeed = () => callback()) {
    const { fault, words } = faults.get(stage) ?? {};
    faults.delete(stage);
    if (fault === undefined) return succeed();
    if (typeof fault === "number") return callback(Object.assign(new Error(words), { responseCode: fault }));
    if (fault === "drop") [...server.connections].find(({ id }) => id === session.id)._socket.destroy();
  }

  const server = new SMTPServer({
    ...options,
    disabledCommands: options.cert ? [] : ["STARTTLS"],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    onConnect: (session, callback) => answer("greeting", session, callback),
    onAuth({ username, password }, session, callback) {
      logins.push({ secure: session.secure });
      if (username !== account.username || password !== account.password)
        return callback(new Error(`${password} is not the password`));
      answer("login", session, callback, () => callback(null, { user: username }));
    },
    onRcptTo: (_address, session, callback) => answer("recipient", session, callback),
    async onData(stream, session, callback) {
      const raw = await text(stream);
      const { mailFrom, rcptTo } = session.envelope;
      const fault = faults.get("data")?.fault;
      if (typeof fault !== "number" || fault === 421)
        mails.push({
          from: mailFrom.address,
          to: rcptTo.map(({ address }) => address),
          raw,
          ...readMail(raw),
        });
      answer("data", session, callback);
    },
  });
  // A client that gives up resets its connection.
  server.on("error", () => {});
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    port: server.server.address().port,
    close: () => new Promise((resolve) => server.close(resolve)),
    account,
    mails,
    logins,
    connections: () => server.connections.size,
    failNext: (stage: Stage, fault: Fault, words = "Not this time") => faults.set(stage, { fault, words }),
  };
}
