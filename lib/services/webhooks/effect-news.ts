import { z } from "zod";
import { MappedReceipt, OptionalId } from "@/lib/connectors/receipt";
import { failure } from "@/lib/core/failure";
import { Progress } from "@/lib/core/run";
import type { Evidence } from "@/lib/core/signal";
import type { Prisma } from "@/lib/platform/db/generated/client";
import type { App } from "../app";
import type { Origin } from "./receive";

/** An effect is named by the key that it was sent with, by the job that it started, or else by its reference. */
const About = z.object({ key: OptionalId.catch(undefined), job: OptionalId.catch(undefined) });

const JobFailure = About.extend({ message: z.string().catch("") });

const LONGEST_EXPLANATION = 300;

function effectNamed({ key, job }: z.infer<typeof About>): Prisma.EffectWhereInput | undefined {
  if (key) return { key };
  return job
    ? { status: "STARTED", run: { standing: "working" }, delivery: { path: ["job", "id"], equals: job } }
    : undefined;
}

async function tellRun(
  app: App,
  origin: Origin,
  where: Prisma.EffectWhereInput,
  said: Pick<Evidence, "receipt" | "failure">,
) {
  const { workspaceId, connector, eventId } = origin;
  const effects = await app.workspace(workspaceId).effect.findMany({
    where,
    select: { key: true, runId: true, run: { select: { progress: true } } },
  });
  for (const { key, runId, run } of effects) {
    // A provider speaks only for the runs that have used it.
    const { pins } = Progress.pick({ pins: true }).parse(run.progress);
    if (Object.values(pins).every((pin) => pin.connector !== connector)) continue;
    const body = { kind: "evidence", source: "event", key, ...said } as const;
    await app.signal({
      workspaceId,
      runId,
      interruptId: `${eventId}:${key}`,
      sender: `connector:${connector}`,
      body,
    });
  }
}

/** One receipt, or a list of them, as they now stand. */
export async function takeReceipts(app: App, origin: Origin, value: unknown): Promise<void> {
  for (const each of [value].flat()) {
    const receipt = MappedReceipt.safeParse(each).data;
    if (receipt)
      await tellRun(app, origin, effectNamed(About.parse(each)) ?? { providerRef: receipt.providerRef }, {
        receipt,
      });
  }
}

/** A job that the provider took on has ended with nothing done. */
export async function takeJobFailure(app: App, origin: Origin, value: unknown): Promise<void> {
  const news = JobFailure.safeParse(value).data;
  const where = news && effectNamed(news);
  if (!where) return;
  const message = `The provider gave the request up. ${news.message.slice(0, LONGEST_EXPLANATION)}`.trim();
  await tellRun(app, origin, where, { failure: failure("INVALID_INPUT", "provider_rejected", message) });
}
