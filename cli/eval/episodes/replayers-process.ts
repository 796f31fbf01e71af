import { once } from "node:events";
import { withCleanUp } from "../../lifetime";
import type { Answer, Order } from "./fork-replayers";
import { openReplayers } from "./replay";

await withCleanUp(async (defer) => {
  if (!process.connected) return;
  const dismissed = once(process, "disconnect");
  const opening = openReplayers(JSON.parse(process.argv[2] ?? ""), defer);

  async function answerTo({ rig, steps }: Order): Promise<Answer> {
    try {
      const play = (await opening)[rig];
      if (!play) throw new Error(`There is no rig ${rig}`);
      return { rig, traces: await play(steps) };
    } catch (error) {
      return { rig, failure: (error as Error).stack ?? String(error) };
    }
  }

  // With a callback, an answer that nobody waits for any more is no error.
  process.on("message", async (order: Order) => process.send?.(await answerTo(order), () => {}));
  await Promise.allSettled([opening, dismissed]);
});
process.exit();
