import { expect, it } from "vitest";
import { connect } from "@/test/connect";
import { openNewInstall } from "@/test/new-install";
import { openMailServer } from "@/test/providers/mail-server";
import { sendTestMessage } from "./mail-step";

it("mails the admin once for a double click, and shows what really came of each test", async () => {
  const t = await openNewInstall();
  const send = (previous: string | null) => sendTestMessage(t.app, t.admin, { previous });
  await expect(send(null)).rejects.toMatchObject({ code: "unavailable" });
  const server = await openMailServer();
  await connect(t, "email", server.document, server.secrets);
  await t.untilStep("mail", "todo", "to noor@shop.example");

  server.failNext("recipient", 550, "No such mailbox");
  const refused = await send(null);
  await t.untilStatus(refused.runId, "FAILED");
  await t.untilStep("mail", "problem", "No such mailbox");
  expect(server.mails).toEqual([]);

  const [one, other] = await Promise.all([send(refused.runId), send(refused.runId)]);
  expect(other).toEqual(one);
  await t.untilStep("mail", "done");
  expect(server.mails.map(({ to }) => to)).toEqual([["noor@shop.example"]]);
  expect(await t.app.db.effect.findMany({ where: { runId: one.runId } })).toMatchObject([
    { tool: "send_test_message", status: "SUCCEEDED" },
  ]);

  server.document.parameters.values.from_address = "other@shop.example";
  await connect(t, "email", server.document);
  expect(await t.untilStep("mail", "todo")).toMatchObject({ run: null, test: { previous: one.runId } });
});

it("goes the way of alerts where the shop writes to customers by their id", async () => {
  const t = await openNewInstall();
  const server = await openMailServer();
  await connect(t, "email", server.document, server.secrets);
  const shop = await t.connectShop();
  await t.untilStep("mail", "todo", "to your staff");
  await sendTestMessage(t.app, t.admin, { previous: null });
  await t.untilStep("mail", "done");
  expect(server.mails.map(({ to }) => to)).toEqual([[server.document.parameters.values.staff_address]]);
  expect((await shop.get("/_messages")).body.messages).toEqual([]);
});
