import { SetupError } from "@/lib/platform/setup-error";
import { type Defer, withCleanUp } from "../../lifetime";
import { withProgress } from "../progress";

/** Plays one case at a time. */
export type Player<Case, Result> = (one: Case) => Promise<Result>;

/** Rejects at Ctrl-C or the like, which would otherwise end the process before it had cleaned up. */
function interruption(defer: Defer): Promise<never> {
  return new Promise((_, reject) => {
    const stop = () => reject(new SetupError("The evaluation was stopped before its end."));
    for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) {
      process.on(signal, stop);
      defer(() => process.off(signal, stop));
    }
  });
}

/** Shares the cases among the players that `open` makes, and undoes all that it set up, however this ends. */
export async function playCases<Case, Result>(
  cases: Case[],
  open: (defer: Defer) => Promise<Player<Case, Result>[]>,
): Promise<Result[]> {
  let results: Result[] = [];
  await withCleanUp(async (defer) => {
    const interrupted = interruption(defer);
    // Setting up is left to finish, so that all of it can be undone.
    interrupted.catch(() => {});
    const players = await open(defer);
    results = await withProgress(
      cases,
      players.map((play) => (one: Case) => Promise.race([interrupted, play(one)])),
    );
  });
  return results;
}
