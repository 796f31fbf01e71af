import type { Report } from "../supervisor";

type Stop = () => Promise<unknown>;

/** A child's side of supervision: say when ready or why not, stop when told, and never outlive the supervisor. */
export async function runAsChild(start: () => Promise<Stop>) {
  process.on("disconnect", () => process.exit(1));
  if (!process.connected) process.exit(1);

  let stop: Stop = async () => {};
  const told = new Promise((resolve) => process.on("SIGTERM", resolve));
  void told.then(() => stop()).then(() => process.exit(0));

  try {
    stop = await start();
    process.send?.({ ready: true } satisfies Report);
  } catch (error) {
    process.send?.({ failure: (error as Error).message } satisfies Report, () => process.exit(1));
  }
}
