import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { compactDecrypt } from "jose";
import { describe, expect, it, onTestFinished } from "vitest";
import { readSettings } from "@/lib/platform/settings";
import { caller, connect, pointedAt } from "@/test/connect";
import { eventually, openDemo, openTestApp } from "@/test/harness";
import { Worker } from "@/worker/worker";
import { openApp } from "../app";
import { decideApproval } from "../approvals/decide";
import { checkDatabase, claimDatabase, prepareWorkspace } from "../install";
import { rotateVault } from "./rotate";

const SCOPE = { connector: "shop", hosts: ["shop.example.com"], access: "read" };

/** The same install as three processes see it: with the old secret, with both, and with the new. */
async function rotating(t) {
  await claimDatabase(t.app, { demo: false });
  const workspaceId = t.workspaceId ?? (await prepareWorkspace(t.app));
  function open(secret, previous?) {
    const app = openApp(
      readSettings({ ...t.variables, COUNTERSIGN_SECRET: secret, COUNTERSIGN_PREVIOUS_SECRET: previous }),
    );
    onTestFinished(() => app.close());
    return app;
  }
  const secrets = { old: t.variables.COUNTERSIGN_SECRET, next: randomUUID() };
  const both = open(secrets.next, secrets.old);
  return {
    ...t,
    workspaceId,
    old: t.app,
    both,
    next: open(secrets.next),
    swapped: () => open(secrets.old, secrets.next),
    rotate: (options = {}) => rotateVault(both, both.keys, { by: "test", ...options }),
    write: (app, name, value) => app.vault.write(workspaceId, name, value, "test", SCOPE),
    read(app, name) {
      app.vault.open.forget(workspaceId, name);
      return app.vault.open(workspaceId, name);
    },
  };
}

describe("a rotation", () => {
  it("leaves every process working until it is done, and the old secret useless after", async () => {
    const { old, both, next, write, read, rotate, swapped } = await rotating(await openTestApp());
    await write(old, "early", "one");
    await checkDatabase(both);
    await prepareWorkspace(both);
    await write(both, "meanwhile", "two");
    expect((await read(old, "meanwhile")).value).toBe("two");
    await expect(checkDatabase(next)).rejects.toThrow("another secret");

    expect(await rotate()).toEqual({ wasDone: false, resealed: 2, discarded: [] });
    await write(both, "late", "three");
    await checkDatabase(next);
    const names = ["early", "meanwhile", "late"];
    expect(await Promise.all(names.map((name) => read(next, name)))).toEqual(
      ["one", "two", "three"].map((value) => ({ value, scope: SCOPE })),
    );

    for (const { ciphertext } of await old.db.secret.findMany())
      await expect(compactDecrypt(ciphertext, old.keys.vault)).rejects.toThrow("decryption operation failed");
    await expect(checkDatabase(old)).rejects.toThrow("another secret");
    await expect(write(old, "early", "stale")).rejects.toThrow("lacks");
    const back = swapped();
    await expect(rotateVault(back, back.keys, { by: "test" })).rejects.toThrow("retired");

    expect(await rotate()).toMatchObject({ wasDone: true });
    expect(await old.db.event.findMany({ where: { type: "vault.rotated" } })).toMatchObject([
      { data: { from: old.keys.id, to: next.keys.id } },
    ]);
  });

  it("loses no secret that is written while it runs", async () => {
    const { both, next, write, read, rotate } = await rotating(await openTestApp());
    const names = Array.from({ length: 6 }, (_, index) => `secret-${index}`);
    for (const name of names) await write(both, name, "0");
    let isOver = false;
    async function keepWriting(name) {
      let count = 0;
      while (!isOver) await write(both, name, String(++count));
      return String(count);
    }
    const writing = Promise.all(names.map(keepWriting));
    await rotate().finally(() => {
      isOver = true;
    });
    const last = await writing;
    expect(await Promise.all(names.map(async (name) => (await read(next, name)).value))).toEqual(last);
  });

  it("waits for a refresh token that a worker with only the old secret is rotating", async () => {
    const t = await rotating(await openTestApp());
    const { old, next, workspaceId } = t;
    let refreshes = 0;
    let release = () => {};
    const released = new Promise((resolve) => {
      release = resolve;
    });
    const server = createServer(async (request, response) => {
      const answer = (status, body) =>
        response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
      if (request.url !== "/token")
        return answer(request.headers.authorization === `Bearer access-${refreshes}` ? 200 : 401, {
          up: true,
        });
      if (new URLSearchParams(await text(request)).get("refresh_token") !== `refresh-${refreshes}`)
        return answer(400, { error: "invalid_grant" });
      refreshes += 1;
      await released;
      answer(200, { access_token: `access-${refreshes}`, refresh_token: `refresh-${refreshes}` });
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close().closeAllConnections());

    const ping = {
      kind: "read",
      description: "Pings.",
      input: { type: "object" },
      request: { method: "GET", path: "/ping" },
      result: "body.up",
    };
    const identity = {
      type: "oauth2_refresh_token",
      token_url: "/token",
      client_id: "us",
      client_secret: { secret: "client" },
      refresh_token: { secret: "refresh" },
    };
    const document = {
      title: "Provider",
      protocol: { type: "http" },
      identity,
      mapping: { operations: { ping } },
    };
    const pointed = pointedAt(document, `http://127.0.0.1:${server.address().port}`, { timeout_ms: 30_000 });
    await connect({ app: old, workspaceId }, "provider", pointed, {
      client: "client-secret",
      refresh: "refresh-0",
    });
    const call = async (app) =>
      (await app.switchboard.open(workspaceId, "provider")).tool("ping").read({}, caller());

    const calling = call(old);
    await eventually(() => expect(refreshes).toBe(1));
    // The provider answers only once the rotation has had a whole turn.
    const db = { $transaction: (work) => t.both.db.$transaction(work).finally(release) };
    await rotateVault({ db }, t.both.keys, { by: "test" });
    expect(await calling).toMatchObject({ kind: "ok" });
    expect((await t.read(next, "provider/refresh")).value).toBe("refresh-1");
    expect(await old.db.accessToken.findMany()).toMatchObject([{ ciphertext: null }]);
    expect(await call(next)).toMatchObject({ kind: "ok" });
  });
});

describe("an approval", () => {
  async function waiting() {
    const t = await rotating(await openDemo());
    const id = await t.ask({ order_id: (await t.order([9000])).id, reason: "damaged" });
    const { id: approvalId, argumentHash } = await t.pendingApproval(id);
    await t.stopWorkers();
    return {
      ...t,
      id,
      approvalId,
      approveAt: (app) =>
        decideApproval(app, t.staff.lead, { approvalId, argumentHash, verdict: { kind: "approve" } }),
      async work(app) {
        const worker = await Worker.start(app);
        onTestFinished(() => worker.stop());
      },
    };
  }

  it.each([
    ["both", "old", false],
    ["old", "both", true],
  ])("from a console with %s holds at a worker with %s", async (console, worker, rotatesBetween) => {
    const t = await waiting();
    await t.approveAt(t[console]);
    if (rotatesBetween) await t.rotate();
    await t.work(t[worker]);
    await t.untilStatus(t.id, "SUCCEEDED");
    expect(await t.paid()).toEqual([9000]);
  });

  it("under the old secret is asked for again once that is gone, and is then paid once", async () => {
    const t = await waiting();
    await t.approveAt(t.old);
    await t.rotate();
    await t.work(t.next);
    const again = await eventually(() =>
      t.old.db.approval.findFirstOrThrow({ where: { status: "PENDING", id: { not: t.approvalId } } }),
    );
    expect(await t.paid()).toEqual([]);

    await decideApproval(t.both, t.staff.lead, {
      approvalId: again.id,
      argumentHash: again.argumentHash,
      verdict: { kind: "approve" },
    });
    await t.untilStatus(t.id, "SUCCEEDED");
    expect(await t.paid()).toEqual([9000]);
  });
});

describe("a secret that was tampered with", () => {
  const inPart = (index, change) => (ciphertext) =>
    ciphertext
      .split(".")
      .map((part, at) => (at === index ? change(part) : part))
      .join(".");
  const inHeader = (from, to) =>
    inPart(0, (part) =>
      Buffer.from(Buffer.from(part, "base64url").toString().replace(from, to)).toString("base64url"),
    );
  const flipped = (part) => (part[0] === "A" ? "B" : "A") + part.slice(1);

  it.each([
    ["access", inHeader('"read"', '"write"')],
    ["hosts", inHeader("shop.example.com", "elsewhere.example.com")],
    ["ciphertext", inPart(3, flipped)],
    ["tag", inPart(4, flipped)],
    ["row", (_, another) => another],
  ])("in its %s is refused, and no rotation makes it good", async (_, tamper) => {
    const { old, next, write, read, rotate } = await rotating(await openTestApp());
    await write(old, "sound", "one");
    await write(old, "tampered", "two");
    const [sound, tampered] = await old.db.secret.findMany({ orderBy: { name: "asc" } });
    await old.db.secret.updateMany({
      where: { name: "tampered" },
      data: { ciphertext: tamper(tampered.ciphertext, sound.ciphertext) },
    });
    await expect(read(old, "tampered")).rejects.toThrow(/decryption operation failed|another's copy/);

    await expect(rotate()).rejects.toThrow("cannot open tampered");
    expect((await read(old, "sound")).value).toBe("one");
    expect(await old.db.secret.count()).toBe(2);

    expect(await rotate({ discardUnreadable: true })).toMatchObject({ resealed: 1, discarded: ["tampered"] });
    expect([(await read(next, "sound")).value, await read(next, "tampered")]).toEqual(["one", null]);
  });
});
