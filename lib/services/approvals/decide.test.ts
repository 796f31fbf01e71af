import { describe, expect, it } from "vitest";
import { REJECTION_PRESETS } from "@/lib/after-sales/wording/rejection-presets";
import { eventually } from "@/test/harness";
import { openQueue, seen } from "@/test/queue";
import { startRun } from "../runs/start";
import { getApprovalCard } from "./card";
import { decideApproval } from "./decide";

const APPROVE = { kind: "approve" };

describe("approving", () => {
  it("takes two different people for the highest tier, and each types the amount", async () => {
    const t = await openQueue();
    const request = await t.request(60_000);
    const approve = (who, confirmation?: string) =>
      decideApproval(t.app, who, { ...seen(request), verdict: APPROVE, confirmation });
    const untyped = { code: "invalid", message: "Type 600.00 to confirm this approval." };

    for (const typed of [undefined, "", "60", "60000"])
      await expect(approve(t.staff.lead, typed)).rejects.toMatchObject(untyped);
    await approve(t.staff.lead, "600");
    await approve(t.staff.lead, "600");
    await expect(approve(t.staff.lead2)).rejects.toMatchObject(untyped);
    expect(await getApprovalCard(t.app, t.staff.lead, request.id)).toMatchObject({
      status: "PENDING",
      decisions: [{ yours: true }],
    });

    await approve(t.staff.lead2, "600.00");
    await t.untilStatus(request.runId, "SUCCEEDED");
    expect(await t.paid()).toEqual([60_000]);
  });

  it("holds each person to their limit as it stands today, to the cent, and lets them reject above it", async () => {
    const t = await openQueue();
    const [within, above, rejected] = [await t.request(9000), await t.request(9001), await t.request(9500)];
    const { lead, lead2, admin } = t.staff;
    await t.changePolicy({
      approver_limits: { [lead.email]: { USD: 9000 }, [lead2.email]: { EUR: 99_999 } },
    });

    const message = "Your limit is USD\u00a090.00, so someone else must approve this.";
    await expect(t.decide(lead, above)).rejects.toMatchObject({ code: "forbidden", message });
    expect((await getApprovalCard(t.app, lead, above.id)).obstacle).toEqual({ code: "over_limit", message });
    await expect(t.decide(lead2, within)).rejects.toMatchObject({ code: "forbidden" });
    expect(await t.app.db.signal.count()).toBe(0);

    await t.decide(lead, within);
    await t.decide(admin, above);
    await t.decide(lead, rejected, { kind: "reject", reason: "No." });
    await t.untilStatus(rejected.runId, "DECLINED");
    await eventually(async () => expect((await t.paid()).toSorted()).toEqual([9000, 9001]));
  });

  it("is never for whoever started the request, or whose order it is", async () => {
    const t = await openQueue();
    const { lead, lead2 } = t.staff;
    const started = await t.requestBy(lead);
    // The sandbox gives this customer the lead's address, in other letters.
    const order = { customer_id: "LEAD" };
    const bought = await t.request(9100, { order });

    for (const request of [started, bought]) {
      await expect(t.decide(lead, request)).rejects.toThrow("You asked for this");
      await t.decide(lead2, request);
      await t.untilStatus(request.runId, "SUCCEEDED");
    }
    expect(await t.paid()).toEqual([9000, 9100]);
  });

  it("says that time has run out, even to someone who comes after the first of two", async () => {
    const t = await openQueue();
    const request = await t.request(60_000);
    await t.decide(t.staff.lead, request);
    await t.stopWorkers();
    await t.app.db
      .$executeRaw`UPDATE runs SET progress = jsonb_set(progress, '{interrupt,expiresAtMs}', '0')`;
    await expect(t.decide(t.staff.lead2, request)).rejects.toThrow(
      "The time to decide this request has run out.",
    );
  });
});

describe("rejecting", () => {
  it.each([
    ["en", { preset: "item_used" }, REJECTION_PRESETS.item_used.en],
    ["zh", { preset: "item_used" }, REJECTION_PRESETS.item_used.zh],
    ["zh", { reason: " $& <b>不行</b> " }, "$& <b>不行</b>"],
  ])("tells a customer who reads %s just what the card showed for %o", async (locale, given, reason) => {
    const t = await openQueue();
    const request = await t.request(9000, { input: { locale } });
    const { rejectionNotice: shown } = await getApprovalCard(t.app, t.staff.lead, request.id);
    await t.decide(t.staff.lead, request, { kind: "reject", ...given });

    expect(shown.locale).toBe(locale);
    const told = {
      subject: `${shown.headline} (${request.orderId})`,
      text: shown.before + reason + shown.after,
    };
    await eventually(async () => expect(await t.notices()).toMatchObject([told]));
    expect(await t.paid()).toEqual([]);
  });

  it("shows what the customer of any other action is told", async () => {
    const t = await openQueue();
    const order = await t.order([9000], { status: "pending" });
    const input = { customer_id: "ada", order_id: order.id, reason: "no_longer_needed", locale: "zh" };
    const request = await t.pendingApproval(
      (await startRun(t.app, t.program, "c", { workflow: "cancel", input })).id,
    );
    const { before, after } = (await getApprovalCard(t.app, t.staff.lead, request.id)).rejectionNotice;
    await t.decide(t.staff.lead, request, { kind: "reject", preset: "duplicate" });

    const text = before + REJECTION_PRESETS.duplicate.zh + after;
    await eventually(async () => expect(await t.notices()).toMatchObject([{ text }]));
  });

  it("needs one reason, and no confirmation", async () => {
    const t = await openQueue();
    const request = await t.request(60_000);
    const reject = (given: object) =>
      decideApproval(t.app, t.staff.lead, { ...seen(request), verdict: { kind: "reject", ...given } });
    for (const given of [{}, { reason: " " }, { preset: "none" }, { preset: "duplicate", reason: "No." }])
      await expect(reject(given)).rejects.toMatchObject({ code: "invalid" });
    await reject({ preset: "duplicate" });
    await t.untilStatus(request.runId, "DECLINED");
  });
});
