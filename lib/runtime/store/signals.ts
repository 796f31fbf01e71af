import { randomUUID } from "node:crypto";
import { z } from "zod";
import { isAnswer, type SignalBody } from "@/lib/core/signal";
import { Batcher } from "@/lib/platform/db/batcher";
import { callFunction } from "@/lib/platform/db/call-function";
import { topics, topicsOfRun } from "../topics";
import { type Connection, wakeWorkers } from "./connection";

export type NewSignal = {
  workspaceId: string;
  runId: string;
  interruptId: string;
  sender: string;
  body: SignalBody;
};

/** `duplicate`: this sender has already answered. `closed`: the run is not, or no longer, waiting for this. */
const Fate = z.enum(["delivered", "duplicate", "closed"]);
export type Fate = z.infer<typeof Fate>;

const Fates = z.array(z.object({ fate: Fate, customerId: z.string().nullable() }));

type SaltedSignal = NewSignal & { salt: string };

/** As `deliver_signals` reads it. */
export function signalRow(n: number, { workspaceId, runId, interruptId, sender, body, salt }: SaltedSignal) {
  return {
    n,
    workspace_id: workspaceId,
    run_id: runId,
    interrupt_id: interruptId,
    sender,
    kind: body.kind,
    command: !isAnswer(body),
    payload: JSON.stringify(body),
    salt,
  };
}

export function groupSignals(connection: Connection): (signal: NewSignal) => Promise<Fate> {
  const batcher = new Batcher(async (signals: SaltedSignal[]) => {
    const rows = signals.map((signal, n) => signalRow(n, signal));
    const fates = await callFunction(
      connection.db,
      "deliver_signals($1::jsonb)",
      [JSON.stringify(rows)],
      Fates,
    );
    wakeWorkers(connection);
    return fates;
  });

  return async (signal) => {
    const { fate, customerId } = await batcher.submit({ ...signal, salt: randomUUID() });
    const { workspaceId } = signal;
    connection.notifier.soon([topics.approvals(workspaceId), ...topicsOfRun(workspaceId, customerId)]);
    return fate;
  };
}
