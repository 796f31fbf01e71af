import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { API_KEY, openShop, scratchDirectory, shopClient } from "./shop-fixture";

/** Bundled into one file away from its source, as it ships. */
async function spawnShop(dataDir: string) {
  const outfile = join(await scratchDirectory(), "shop.cjs");
  const contents = `require("./server").startSandbox(JSON.parse(process.argv[2])).then(({ url }) => process.send(url));`;
  const resolveDir = fileURLToPath(new URL(".", import.meta.url));
  await build({ stdin: { contents, resolveDir }, bundle: true, platform: "node", outfile });
  const options = JSON.stringify({ port: 0, dataDir, apiKey: API_KEY });
  const child = spawn(process.execPath, [outfile, options], {
    stdio: ["ignore", "inherit", "inherit", "ipc"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const [url] = await once(child, "message");
  return { child, ...shopClient(url) };
}

test("every answered refund and its key survive a SIGKILL in mid-stream", async () => {
  const dataDir = await scratchDirectory();
  const doomed = await spawnShop(dataDir);
  const exited = once(doomed.child, "exit");
  const { request } = await doomed.placeOrder();
  const answered = new Map();
  let sent = 0;
  async function refundUntilKilled() {
    for (;;) {
      const key = `key-${sent++}`;
      answered.set(key, (await doomed.refund(request, key)).body);
      if (answered.size === 200) doomed.child.kill("SIGKILL");
    }
  }
  await Promise.allSettled(Array.from({ length: 16 }, refundUntilKilled));
  expect(answered.size).toBeGreaterThanOrEqual(200);
  await exited;

  const shop = await openShop({ dataDir });
  for (const [key, answer] of answered) expect((await shop.refund(request, key)).body).toEqual(answer);
  for (let n = 0; n < sent; n++) await shop.refund(request, `key-${n}`);
  expect(await shop.paidOut()).toHaveLength(sent);
});

test("a torn last line is dropped, and what is written after it is kept", async () => {
  const first = await openShop();
  const { request } = await first.placeOrder();
  await first.refund(request, "before");
  await first.send("POST", "/api/messages", {
    customer_id: "ada",
    subject: "Grüße",
    text: "返金",
    reference: "r",
  });
  await first.close();
  await appendFile(join(first.dataDir, "books.jsonl"), '{"type":"refund","refund":{"id":"re_');

  const second = await openShop({ dataDir: first.dataDir });
  await second.refund(request, "after");
  const orders = (await second.get("/_orders")).body;
  await second.close();

  const third = await openShop({ dataDir: first.dataDir });
  expect(await third.paidOut()).toHaveLength(2);
  expect((await third.get("/_orders")).body).toEqual(orders);
  expect((await third.get("/_messages")).body.messages).toMatchObject([{ text: "返金" }]);
  expect((await third.placeOrder()).order.id).toBe("#20002");
});

test("a damaged whole line stops the start, rather than lose a refund", async () => {
  const shop = await openShop();
  await shop.close();
  await appendFile(join(shop.dataDir, "books.jsonl"), "garbage\n");
  await expect(openShop({ dataDir: shop.dataDir })).rejects.toThrow(/books\.jsonl are damaged at line 2/);
});
