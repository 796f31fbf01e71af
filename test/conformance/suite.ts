import { randomBytes } from "node:crypto";
import { describe, expect, it } from "vitest";
import { openConnector } from "../connect";
import { namedIn } from "./named-in";

/** A connector, with a provider of its own that can be made to go wrong. Each fault is for the next call. */
export type Subject = {
  document: object;
  secrets?: Record<string, string>;
  action: string;
  args: object;
  /** How often the provider's own records show the action done. */
  timesDone(): number | Promise<number>;
  /** The provider acts, and its answer never comes. */
  loseResponse(): unknown;
  /** It does nothing, and says "later" in its own way: a 429, or its protocol's like. */
  throttle(): unknown;
  /** It stops taking the credential that it has been given so far. */
  expireCredential(): unknown;
  /** It does nothing, and says so in a reply that its protocol counts as delivered. */
  failQuietly(): unknown;
  /** Adds others' records, so many that a lookup which pages needs more than one page. Only for one with a lookup. */
  crowd?(): unknown;
};

const newKey = () => `cs_${randomBytes(20).toString("hex")}`;

/**
 * What every protocol and every template must do. `open` runs inside each test, and may use `onTestFinished`.
 * The run counts for the protocols and templates that its title names.
 */
export function conformance(title: string, open: () => Promise<Subject>) {
  async function begin() {
    const subject = await open();
    const { connector } = await openConnector(subject.document, subject.secrets);
    const tool = connector.tool(subject.action);
    const key = newKey();
    const { config } = connector.definition;
    for (const name of namedIn(title)) expect([config.protocol.type, config.template]).toContain(name);
    return {
      subject,
      tool,
      config,
      send: (withKey = key) => tool.send(subject.args, withKey, 10_000),
      lookUp: () => tool.lookUp(subject.args, key),
      pages: () =>
        connector.line.surroundings.lane
          .report()
          .calls.filter(({ operation }) => operation.endsWith(":lookup")).length,
    };
  }

  describe(`${title} conforms`, () => {
    it("lost response: it is unknown, is not resent, and is found where there is a lookup", async () => {
      const { subject, tool, send, lookUp } = await begin();
      await subject.loseResponse();
      expect((await send()).kind).toBe("unknown");
      expect(await subject.timesDone()).toBe(1);
      if (tool.lookUp)
        expect(await lookUp()).toMatchObject({ kind: "ok", value: [{ providerRef: expect.any(String) }] });
    });

    it("repeated key: it is dropped if the document promises that", async () => {
      const { subject, tool, send, lookUp } = await begin();
      const first = await send();
      expect(first).toMatchObject({ kind: "accepted" });
      const second = await send();
      if (tool.terms.dedupeWindowMs > 0) {
        expect(second).toEqual(first);
        expect(await subject.timesDone()).toBe(1);
      } else if (tool.lookUp) {
        // With no promise the engine never resends. A lookup must still show every record, for a person to see.
        expect((await lookUp()).value).toHaveLength(await subject.timesDone());
      } else {
        expect(await subject.timesDone()).toBe(2);
      }
    });

    it("429: it is known not to have been done, and goes through later", async () => {
      const { subject, send } = await begin();
      await subject.throttle();
      expect(await send()).toMatchObject({ kind: "not_sent", failure: { retryable: true } });
      expect(await subject.timesDone()).toBe(0);
      expect(await send()).toMatchObject({ kind: "accepted" });
      expect(await subject.timesDone()).toBe(1);
    });

    it("expired token: it is renewed if it can be, and is otherwise a refusal", async () => {
      const { subject, config, send } = await begin();
      expect(await send(newKey())).toMatchObject({ kind: "accepted" });
      await subject.expireCredential();
      const renews = config.identity.type.startsWith("oauth2");
      const reply = await send();
      expect(reply).toMatchObject(renews ? { kind: "accepted" } : { failure: { code: "unauthorized" } });
      expect(reply.kind).not.toBe("unknown");
      expect(await subject.timesDone()).toBe(renews ? 2 : 1);
      for (const secret of Object.values(subject.secrets ?? {}))
        expect(JSON.stringify(reply)).not.toContain(secret);
    });

    it("error under 200: it is never taken for success", async () => {
      const { subject, tool, send, lookUp } = await begin();
      await subject.failQuietly();
      expect(["rejected", "unknown"]).toContain((await send()).kind);
      expect(await subject.timesDone()).toBe(0);
      if (tool.lookUp) expect(await lookUp()).toEqual({ kind: "ok", value: [] });
    });

    it("empty and paged lookups: it finds its own record and no other, or has no lookup to be trusted", async () => {
      const { subject, tool, config, send, lookUp, pages } = await begin();
      const { lookup } = config.mapping.operations[subject.action];
      expect(Boolean(tool.lookUp)).toBe(Boolean(subject.crowd));
      if (!lookup) return;
      expect(await lookUp()).toEqual({ kind: "ok", value: [] });
      await subject.crowd();
      expect(await lookUp()).toEqual({ kind: "ok", value: [] });

      const { receipt } = await send();
      await subject.crowd();
      const before = pages();
      expect(await lookUp()).toEqual({ kind: "ok", value: [receipt] });
      expect(pages() - before > 1).toBe(lookup.next !== undefined);
    });
  });
}
