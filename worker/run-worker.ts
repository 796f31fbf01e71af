import type { Settings } from "@/lib/platform/settings";
import { openApp } from "@/lib/services/app";
import { Worker } from "./worker";

export async function runWorker(settings: Settings): Promise<{ stop(): Promise<void> }> {
  const app = openApp(settings);
  const worker = await Worker.start(app);
  return {
    async stop() {
      await worker.stop();
      await app.close();
    },
  };
}
