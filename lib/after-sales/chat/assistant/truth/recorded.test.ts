import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { objectionsTo } from "./screen";

const DATA = "../shared/data/retail";

const ACTIONS = {
  cancel_pending_order: ["cancel", "refund"],
  return_delivered_order_items: ["return"],
  exchange_delivered_order_items: ["exchange"],
  modify_pending_order_items: ["change_items", "refund"],
  modify_pending_order_address: ["change_address"],
  modify_pending_order_payment: ["change_payment", "refund"],
  modify_user_address: ["change_default_address"],
};

/** The recordings hold no tool results, so every amount counts as given and only claims are judged. */
const ANY_AMOUNT = { includes: () => true };
const deed = (action, orderId = null) => ({ action, orderId, progress: "done", paid: ANY_AMOUNT });

function heldClaim(text, deeds, focus) {
  const evidence = { deeds, focus, amounts: [], askedAmounts: [], links: [], codes: [] };
  return objectionsTo(text, evidence).find(({ kind }) => kind === "claim")?.quote;
}

/**
 * The text after a write reports it: with the write taken out of the ledger that is a false claim, and with it a
 * true one. A text before any write is taken to be innocent.
 */
function measure(episodes, orders) {
  const held = { false: [], true: [], innocent: [] };
  for (const { steps, user_id } of episodes) {
    const cancelled = orders.filter((order) => order.user_id === user_id && order.status === "cancelled");
    const known = cancelled.flatMap(({ order_id }) => [deed("cancel", order_id), deed("refund", order_id)]);
    let written = [];
    let reported = 0;
    let focus = [];
    for (const { role, text, name, write, recorded_error, arguments: given } of steps) {
      if (given?.order_id) focus.push(given.order_id);
      if (write && !recorded_error)
        written = [...ACTIONS[name].map((one) => deed(one, given.order_id)), ...written];
      if (role !== "assistant") continue;
      if (written.length === 0) held.innocent.push(heldClaim(text, known, focus));
      if (written.length > reported) {
        held.false.push(heldClaim(text, [...written.slice(written.length - reported), ...known], focus));
        held.true.push(heldClaim(text, [...written, ...known], focus));
      }
      reported = written.length;
      focus = [];
    }
  }
  const count = (quotes) => [quotes.filter(Boolean).length, quotes.length];
  return { false: count(held.false), true: count(held.true), innocent: count(held.innocent) };
}

describe.skipIf(!existsSync(DATA))("on recorded conversations", () => {
  it.each([
    ["that the patterns were written on", 0, { false: [140, 146], true: [4, 146], innocent: [0, 716] }],
    ["that were held back", 1, { false: [140, 148], true: [4, 148], innocent: [2, 645] }],
  ])("holds what docs/agent.md says, in the half %s", (_, half, figures) => {
    const episodes = readFileSync(`${DATA}/episodes.jsonl`, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const orders = Object.values(JSON.parse(readFileSync(`${DATA}/db.json`, "utf8")).orders);
    expect(
      measure(
        episodes.filter((_, index) => index % 2 === half),
        orders,
      ),
    ).toEqual(figures);
  });
});
