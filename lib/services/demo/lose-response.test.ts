import { expect, it } from "vitest";
import { openDemo } from "@/test/harness";
import { claimDatabase } from "../install";
import { publishDefaultPermissions } from "../permissions/defaults";
import { loseResponse } from "./lose-response";

it("loses the response of its own refund and of no other, and pays each once", async () => {
  const t = await openDemo({ worker: false });
  await claimDatabase(t.app, { demo: true });
  await publishDefaultPermissions(t.app, t.workspaceId, "operator");
  const { runId } = await loseResponse(t.app, t.staff.auditor);
  const { request } = await t.shop.placeOrder();
  expect((await t.shop.refund(request, "comes first")).status).toBe(201);

  await t.startWorker();
  expect((await t.untilStatus(runId, "SUCCEEDED")).progress.recoveries).toBe(1);
  expect(await t.paid()).toEqual([request.amount, 2400]);
});

it("is refused in a real install, before the shop is asked anything", async () => {
  const t = await openDemo({ worker: false });
  await claimDatabase(t.app, { demo: false });
  const before = (await t.shop.get("/_orders")).body;
  await expect(loseResponse(t.app, t.staff.admin)).rejects.toMatchObject({ code: "forbidden" });
  expect([(await t.shop.get("/_orders")).body, await t.app.db.run.count()]).toEqual([before, 0]);
});

it("starts no run when the shop is down", async () => {
  const t = await openDemo({ worker: false });
  await claimDatabase(t.app, { demo: true });
  await t.shop.close();
  await expect(loseResponse(t.app, t.staff.lead)).rejects.toMatchObject({ code: "unavailable" });
  expect(await t.app.db.run.count()).toBe(0);
});
