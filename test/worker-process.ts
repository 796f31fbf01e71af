import { readSettings } from "@/lib/platform/settings";
import { runWorker } from "@/worker/run-worker";

await runWorker(readSettings());
process.on("disconnect", () => process.exit());
process.send("ready");
