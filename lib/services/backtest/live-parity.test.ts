import * as fc from "fast-check";
import { expect, it } from "vitest";
import { Replay } from "@/lib/after-sales/backtest/replay";
import { CAUTIOUS_POLICY, DAY_MS } from "@/lib/after-sales/policy";
import { CALENDAR_NAME } from "@/lib/platform/calendar";
import { backtesting, zoneNearNoon } from "@/test/backtest";
import { openDemo } from "@/test/harness";
import { readHistory } from "./history";

const Policy = fc
  .record({
    automatic: fc.constantFrom(4000, 6000),
    daily_cap: fc.constantFrom(5000, 7000, undefined),
    allowance_refunds: fc.constantFrom(1, 2, undefined),
    restocking_fee_percent: fc.constantFrom(0, 12.5),
    refund_shipping: fc.constantFrom("always", "when_faulty"),
    photo_required: fc.constantFrom([], ["damaged"]),
  })
  .map(({ automatic, daily_cap, ...rules }) => ({
    ...CAUTIOUS_POLICY,
    ...rules,
    excluded_items: [{ name: "gift card" }],
    limits: { USD: { automatic, daily_cap, two_people_above: 9000 } },
  }));

const mostly = <Value>(usual: Value, ...rare: Value[]) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 6 }, fc.constantFrom(...rare));

const Request = fc.record({
  customer: fc.constantFrom("ada", "bo", "cy"),
  price: fc.oneof({ arbitrary: fc.constantFrom(900, 2100, 3300), weight: 5 }, fc.constantFrom(7000, 12_000)),
  title: mostly("Lamp", "Gift card"),
  daysAgo: mostly(2, 40),
  reason: mostly("no_longer_needed", "damaged"),
  /** The order has two of the item, and the second is asked for straight after the first. */
  twice: mostly(false, true),
  approved: fc.boolean(),
});

const Case = fc.tuple(Policy, fc.array(Request, { minLength: 8, maxLength: 8 }));

/** It fills each counter, which chance alone might not. */
const CROWDED = [
  {
    ...CAUTIOUS_POLICY,
    allowance_refunds: 2,
    limits: { USD: { automatic: 4000, daily_cap: 7000, two_people_above: 9000 } },
  },
  [
    { customer: "ada", price: 900, twice: true },
    { customer: "ada", price: 500 },
    { customer: "bo", price: 3300 },
    { customer: "bo", price: 2100 },
    { customer: "cy", price: 3300 },
    { customer: "cy", price: 900, daysAgo: 40 },
    { customer: "cy", price: 12_000 },
  ].map((request) => ({ title: "Lamp", daysAgo: 2, reason: "other", approved: true, ...request })),
];

it("gives the live decisions, when the published policy is replayed over requests that really ran", async () => {
  const demo = await openDemo({ worker: false });
  const { app, workspaceId, staff, shop } = demo;
  const { backtest, workUnder, untilQuiet } = backtesting(demo);
  const time_zone = zoneNearNoon();
  await app.calendars.publish(workspaceId, CALENDAR_NAME, { time_zone }, "test");

  /** The live decision is taken from the run, its approval and the shop's books, and not from its judgement. */
  async function play(input: object, approved: boolean) {
    const paidBefore = (await demo.paid()).length;
    const id = await demo.ask(input);
    const run = await untilQuiet(id);
    if (run.status === "DECLINED") return { id, outcome: "declined", rule: JSON.parse(run.failure).code };
    if (run.status === "SUCCEEDED")
      return { id, outcome: "automatic", amount: (await demo.paid())[paidBefore] };

    const approval = await demo.pendingApproval(id);
    const { rule, approversNeeded, amountMinor } = approval;
    if (!approved) await demo.decide(staff.lead, approval, { kind: "reject", reason: "No." });
    else
      for (const lead of [staff.lead, staff.lead2].slice(0, approversNeeded))
        await demo.decide(lead, approval);
    await demo.untilStatus(id, approved ? "SUCCEEDED" : "DECLINED");
    return { id, outcome: "people", rule, approversNeeded, amount: Number(amountMinor) };
  }

  const rulesSeen = new Set<string>();
  const property = fc.asyncProperty(Case, async ([policy, requests]) => {
    await workUnder(policy);
    await Promise.all([app.db.judgement.deleteMany(), app.db.reservation.deleteMany()]);
    const live = [];
    for (const { customer: customer_id, price, title, daysAgo, reason, twice, approved } of requests) {
      const items = [{ item_id: "thing", title, unit_price: price, quantity: 2 }];
      const { order } = await shop.placeOrder({
        customer_id,
        items,
        shipping: 400,
        delivered_days_ago: daysAgo,
      });
      const input = { customer_id, order_id: order.id, item_ids: ["thing"], reason };
      live.push(await play(input, approved || twice));
      if (twice) live.push(await play(input, approved));
    }

    const stretch = { workspaceId, fromMs: 0, untilMs: Date.now() + DAY_MS, withImported: false };
    const history = (await Array.fromAsync(readHistory(app, stretch, time_zone))).flat();
    const replay = new Replay(policy);
    const replayed = history.map((request) => ({ id: request.id, ...replay.decide(request) }));
    expect(replayed).toMatchObject(live);
    expect((await backtest(policy, { against: "history" })).totals).toEqual(
      expect.objectContaining({ requests: live.length, changes: {} }),
    );
    for (const { rule } of replayed) rulesSeen.add(rule);
  });
  await fc.assert(property, { seed: 6, numRuns: 5, examples: [[CROWDED]], endOnFailure: true });

  const cumulative = ["allowance_used", "too_many_refunds", "daily_cap_reached", "repeated_request"];
  expect([...rulesSeen]).toEqual(
    expect.arrayContaining([...cumulative, "outside_window", "above_two_person_limit"]),
  );
});
