import { readSettings } from "@/lib/platform/settings";
import { openApp } from "@/lib/services/app";
import { Worker } from "@/worker/worker";
import { lockerBusiness } from "./lockers";

// A worker that is killed at the worst moment: the model has answered, and the step has not been committed.

function business(runtime) {
  const lockers = lockerBusiness(runtime);
  const ask = lockers.handlers["agent.ask_model"];
  lockers.handlers["agent.ask_model"] = async (step) => {
    await ask(step);
    process.kill(process.pid, "SIGKILL");
  };
  return lockers;
}

await Worker.start(openApp(readSettings(), business));
