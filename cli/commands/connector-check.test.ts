import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratchDirectory } from "@/sandbox/shop-fixture";
import { refusal, runCommand } from "@/test/command";
import { openDemo } from "@/test/harness";

async function openCheck(change = (_document) => {}) {
  const t = await openDemo({ worker: false });
  await t.changeConnector((document) => {
    document.parameters.read_retries_ms = [];
    document.mapping.operations.create_refund.settle_ms = 50;
    change(document);
  });
  const { order_id, payment_id, currency } = (await t.shop.placeOrder()).request;
  const args = { order_id, payment_id, currency, amount: 100, reason: "damaged", lines: [] };
  const run = (...flags) =>
    runCommand(t.variables, ["connector", "check", "shop", "--operation", "create_refund", ...flags]);
  return { ...t, args, run, check: (...flags) => run("--args", JSON.stringify(args), ...flags) };
}

it.each([
  [true, true, 0, { fresh_key: "held", send: "held", lookup: "held", idempotency: "held" }, [100]],
  [false, true, 1, { fresh_key: "held", send: "held", lookup: "held", idempotency: "false" }, [100, 100]],
  [true, false, 1, { fresh_key: "false", send: "held", idempotency: "held" }, [100]],
  [false, false, 1, { fresh_key: "false", send: "held", idempotency: "false" }, [100, 100]],
])("judges a shop with idempotency %s and lookup %s", async (idempotency, lookup, code, claims, paid) => {
  const t = await openCheck();
  await t.shop.setFaults({ idempotency, lookup });
  const ended = await t.check("--json");
  const { findings, key, verdict } = JSON.parse(ended.stdout);
  expect(Object.fromEntries(findings.map((finding) => [finding.claim, finding.verdict]))).toEqual(claims);
  expect(ended.code).toBe(code);
  expect(await t.paid()).toEqual(paid);
  expect((await t.eventsOf(t.workspaceId)).slice(-2)).toMatchObject([
    { type: "connector.check_started", data: { name: "shop", key, by: "command_line" } },
    { type: "connector.checked", data: { key, verdict, claims } },
  ]);
});

it("takes its arguments from a file, and says what to change", async () => {
  const t = await openCheck();
  const file = join(await scratchDirectory(), "refund.json");
  writeFileSync(file, JSON.stringify({ ...t.args, amount: "1.00" }, null, 2));
  expect(await t.run("--args-file", file)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`${file}:5: amount: `),
  });

  writeFileSync(file, JSON.stringify(t.args));
  await t.shop.setFaults({ idempotency: false });
  const { stdout } = await t.run("--args-file", file);
  expect(stdout).toMatch(/idempotency +false +The repeat was carried out too.*\n +Remove idempotency/);
});

it("exits with 2 when the provider refuses the action", async () => {
  const t = await openCheck();
  const ended = await t.run("--args", JSON.stringify({ ...t.args, currency: "EUR" }));
  expect(ended).toMatchObject({ code: 2, stdout: expect.stringMatching(/send +unproven .*paid in USD/) });
});

it("sends nothing to a connector that is off, or is not a staging system's", async () => {
  const t = await openCheck();
  await t.app.switchboard.setSwitch(t.workspaceId, "shop", false, "test");
  expect(await t.check()).toEqual(refusal("shop is off"));
  await t.app.switchboard.setSwitch(t.workspaceId, "shop", true, "test");
  await t.changeConnector((document) => delete document.protocol.staging);
  expect(await t.check()).toEqual(refusal("protocol.staging: true"));
  expect(await t.paid()).toEqual([]);
});

it("tries a header that the document does not declare", async () => {
  const t = await openCheck(({ mapping: { operations } }) => {
    delete operations.create_refund.idempotency;
    delete operations.create_refund.request.headers;
  });
  const without = await t.check("--try-idempotency");
  expect(without).toMatchObject({ code: 0, stdout: expect.stringContaining("It cannot be declared") });
  const withHeader = await t.check("--try-idempotency", "Idempotency-Key");
  expect(withHeader).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("add idempotency: {header: Idempotency-Key"),
  });
  expect(await t.paid()).toEqual([100, 100, 100]);
});
