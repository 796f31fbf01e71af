import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { publishDemoArticles } from "@/cli/demo/articles";
import { DEMO_POLICY } from "@/cli/demo/set-up";
import { addPhoto } from "@/lib/services/chat/photos";
import { chatAs } from "@/test/guided-chat";
import { openWithRules } from "@/test/policy";
import { GUIDE_WORDING } from "../wording/guide";
import { POLICY_WORDING } from "../wording/policy";
import { policyInWords } from "./told";

const JPEG = Buffer.from("ffd8ffdb000300ffda00030112ffd9", "hex");

it.each([
  [
    "en",
    ["What is your return policy?", "Is there a restocking fee?", "How long do I have to return something?"],
  ],
  ["zh", ["你们的退款政策是什么？", "退货有手续费吗？"]],
])(
  "answers questions about the terms from the policy, and not from an article, in %s",
  async (locale, questions) => {
    const rules = { return_window_days: 14, restocking_fee_percent: 15 };
    const t = await openWithRules(rules);
    await publishDemoArticles(t.app, t.workspaceId);
    const chat = chatAs(t, "ada", locale);
    for (const question of questions)
      expect((await chat.write(question)).text, question).toBe(
        policyInWords({ ...DEMO_POLICY, ...rules }, locale),
      );
  },
);

it("asks for a photo where the reason needs one, and leaves a request without one to a person", async () => {
  const t = await openWithRules({ photo_required: ["damaged"] });
  const order = await t.order([1000, 1100, 1200]);
  const chat = chatAs(t, "ada");
  const customer = { kind: "customer", workspaceId: t.workspaceId, id: "ada", name: null };
  const sendPhoto = () => addPhoto(t.app, customer, { key: randomUUID(), locale: "en" }, async () => JPEG);
  async function askFor(item: string) {
    await chat.write(`I want a refund for order ${order.id}`);
    return (await chat.click({ type: "items", item_ids: [item], reason: "damaged" })).text;
  }
  const confirm = async () => (await t.judgement((await chat.click({ type: "confirm" })).card.run_id)).rule;

  expect(await askFor("item_0")).toBe(POLICY_WORDING.en.askForPhoto);
  await sendPhoto();
  expect(await confirm()).toBe("within_allowance");

  // That photo was of the first item.
  expect(await askFor("item_1")).toBe(POLICY_WORDING.en.askForPhoto);
  expect(await confirm()).toBe("photo_missing");

  await sendPhoto();
  expect(await askFor("item_2")).toBe(GUIDE_WORDING.en.pleaseConfirm);
  expect(await confirm()).toBe("within_allowance");
});

it("refuses an excluded item before any card, and pays what the card showed for another", async () => {
  const t = await openWithRules({ excluded_items: [{ name: "Item 1" }], restocking_fee_percent: 10 });
  const order = await t.order([1000, 2000]);
  const chat = chatAs(t, "ada");
  await chat.write(`I want a refund for order ${order.id}`);
  const pick = (item) => chat.click({ type: "items", item_ids: [item], reason: "no_longer_needed" });
  expect((await pick("item_1")).text).toContain("cannot refund, take back or exchange Item 1");
  expect((await pick("item_0")).card.total.value).toBe("USD\u00a09.00");
  await t.untilStatus((await chat.click({ type: "confirm" })).card.run_id, "SUCCEEDED");
  expect(await t.paid()).toEqual([900]);
});
