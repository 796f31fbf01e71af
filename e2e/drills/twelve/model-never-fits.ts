import assert from "node:assert/strict";
import { audited, type Drill } from "../drill";
import { installModel } from "../rig/mock-model";
import { AUTOMATIC } from "../rig/people";

const MISFITS = [
  "Certainly! I would refund the lot.",
  JSON.stringify({ item_ids: "all", reason: "damaged", clear: true, summary: "All of it." }),
  JSON.stringify({ item_ids: ["not_in_the_order"], reason: "damaged", clear: true, summary: "That one." }),
];

export const modelNeverFits: Drill = {
  name: "A model that never fits the schema",
  run: (kit) =>
    audited(kit, async (rig) => {
      const { prompts } = await installModel(rig, (call) => ({ content: MISFITS[call] ?? "" }));
      await rig.startWorker();
      const order = await rig.shop.placeOrder(AUTOMATIC);
      const id = await rig.ask(order, { text: "It arrived broken." });

      await rig.untilEscalated(id, "retries_exhausted");
      const corrected = prompts.map((prompt) => prompt.includes("Your last answer was refused"));
      assert.deepEqual(corrected, [false, true, true], "The model gets one try and two repairs");
      assert.equal((await rig.run(id)).step, "decide");
      assert.equal(await rig.app.db.effect.count(), 0);
      await rig.expectPaid(order, []);
    }),
};
