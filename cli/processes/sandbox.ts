import { startSandbox } from "@/sandbox/server";
import { runAsChild } from "./run-as-child";

await runAsChild(async () => {
  const sandbox = await startSandbox(JSON.parse(process.env.SANDBOX_OPTIONS ?? ""));
  return () => sandbox.close();
});
