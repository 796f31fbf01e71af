import { createHmac } from "node:crypto";
import { describe, expect, it } from "vitest";
import { Webhooks } from "../document/protocol";
import { evaluator } from "../expression";
import { isAuthentic } from "./verify";

const KEY = "a key of thirty-two characters..";
const MINUTE_MS = 60_000;

const mac = (key: string, text: string, encoding: "hex" | "base64") =>
  createHmac("sha256", key).update(text).digest(encoding);
const seconds = (atMs: number) => String(Math.floor(atMs / 1000));

function check(signature: object, secret: string, body: string, headers: Record<string, string>) {
  const webhooks = Webhooks.parse({ secret: { secret: "webhook_secret" }, signature, id: "event.id" });
  return isAuthentic(webhooks, secret, { body, headers }, evaluator({}, {}));
}

const timed = { type: "hmac_sha256", timestamp: "headers.time" };

const SCHEMES = [
  {
    name: "Standard Webhooks",
    signature: { type: "standard_webhooks" },
    secret: `whsec_${btoa(KEY)}`,
    sign: (key: string, body: string, atMs: number) => ({
      "webhook-id": "event-1",
      "webhook-timestamp": seconds(atMs),
      "webhook-signature": `v1,${mac(key, `event-1.${seconds(atMs)}.${body}`, "base64")}`,
    }),
  },
  {
    name: "an HMAC with an ISO 8601 time",
    signature: { ...timed, given: "headers.signature", signs: "{timestamp}{body}", encoding: "base64" },
    secret: KEY,
    sign(key: string, body: string, atMs: number) {
      const time = new Date(atMs).toISOString();
      return { time, signature: mac(key, time + body, "base64") };
    },
  },
  {
    name: "a list of HMACs with Unix seconds",
    signature: {
      ...timed,
      given: '$split(headers.signature, ",")',
      signs: "{timestamp}.{body}",
      encoding: "hex",
    },
    secret: KEY,
    sign: (key: string, body: string, atMs: number) => ({
      time: seconds(atMs),
      signature: `00ff,${mac(key, `${seconds(atMs)}.${body}`, "hex")}`,
    }),
  },
];

describe.each(SCHEMES)("$name", ({ signature, secret, sign }) => {
  const BODY = '{"id": 1}';
  const verify = (headers: Record<string, string>, body = BODY) => check(signature, secret, body, headers);
  const signedAgo = (minutes: number) => sign(KEY, BODY, Date.now() - minutes * MINUTE_MS);

  it.each([BODY, "", "not JSON", '{"cut": ', "退款 {timestamp} {body} $&"])(
    "takes the signed body %j",
    async (body) => {
      expect(await verify(sign(KEY, body, Date.now()), body)).toBe(true);
      expect(await verify(sign("another key", body, Date.now()), body)).toBe(false);
      expect(await verify(sign(KEY, body, Date.now()), `${body} `)).toBe(false);
    },
  );

  it("takes a time within five minutes, and none older or further ahead", async () => {
    const verdicts = await Promise.all([6, 4, -4, -6].map((minutes) => verify(signedAgo(minutes))));
    expect(verdicts).toEqual([false, true, true, false]);
  });

  it("refuses a delivery of which any header is missing, empty or garbled", async () => {
    const headers = signedAgo(0);
    expect(await verify({})).toBe(false);
    for (const name of Object.keys(headers)) {
      const { [name]: _, ...others } = headers;
      expect(await verify(others)).toBe(false);
      for (const value of ["", "v1,", "é,,="]) expect(await verify({ ...others, [name]: value })).toBe(false);
    }
  });

  it("refuses an old signature under a fresh time", async () => {
    const [name, old] = Object.entries(signedAgo(60)).find(([header]) => header.endsWith("signature"));
    expect(await verify({ ...signedAgo(0), [name]: old })).toBe(false);
  });
});

it("checks only the body where the provider signs no time, and refuses headers that break the expression", async () => {
  const signature = { type: "hmac_sha256", given: "headers.signature", encoding: "base64" };
  const headers = { signature: mac(KEY, "body", "base64") };
  expect(await check(signature, KEY, "body", headers)).toBe(true);
  expect(await check(signature, KEY, "another", headers)).toBe(false);
  expect(await check({ ...signature, given: "$number(headers.signature)" }, KEY, "body", headers)).toBe(
    false,
  );
});
