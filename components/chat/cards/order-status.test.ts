import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { DUTIES_NAME } from "@/lib/after-sales/duties";
import { MAYA, openActions } from "@/test/actions";
import { chatAs } from "@/test/guided-chat";
import { OrderStatus } from "./order-status";

it("links a parcel to its carrier, only over the web, and says its status in the customer's language", async () => {
  const t = await openActions({ worker: false });
  const { orders: shop } = await t.app.duties.require(t.workspaceId, DUTIES_NAME);
  const document = structuredClone((await t.app.connectors.require(t.workspaceId, shop)).config);
  document.mapping.operations.get_tracking.result = JSON.stringify([
    { carrier: "Post", number: "A1", url: "https://post.example/A1", status: "IN_TRANSIT" },
    { carrier: "Post", number: "A2", url: "javascript:void(0)", status: "held_at_customs" },
  ]);
  await t.app.connectors.publish(t.workspaceId, shop, document, "test");
  await t.startWorker();

  const { card } = await chatAs(t, MAYA, "zh").write(`订单 ${t.delivered.id} 到哪了`);
  expect(card.parcels.map(({ status }) => status)).toEqual(["运输中", "held at customs"]);
  expect(renderToStaticMarkup(createElement(OrderStatus, { card })).match(/<a .*?>/g)).toEqual([
    '<a class="link" href="https://post.example/A1" target="_blank" rel="noopener noreferrer">',
  ]);
});
