import { readSettings } from "@/lib/platform/settings";
import { runWorker } from "@/worker/run-worker";
import { runAsChild } from "./run-as-child";

await runAsChild(async () => {
  const worker = await runWorker(readSettings());
  return () => worker.stop();
});
