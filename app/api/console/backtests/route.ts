import { getApp } from "@/lib/services/app";
import { type Progress, startBacktest } from "@/lib/services/backtest/run";
import { requireStaff } from "../../../auth";
import { readJson, respond } from "../../respond";

const HEADERS = {
  "content-type": "application/x-ndjson",
  // Compression and proxies would otherwise hold the progress back.
  "cache-control": "no-store, no-transform",
  "x-accel-buffering": "no",
};

/** Answers with a line of JSON for each step of progress. Closing the connection cancels the backtest. */
export function POST(request: Request) {
  return respond(async () => {
    const steps = await startBacktest(getApp(), await requireStaff(), await readJson(request));
    return new Response(linesOf(steps).pipeThrough(new TextEncoderStream()), { headers: HEADERS });
  });
}

function linesOf(steps: AsyncGenerator<Progress>): ReadableStream<string> {
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await steps.next();
      if (done) controller.close();
      else controller.enqueue(`${JSON.stringify(value)}\n`);
    },
    cancel: async () => void (await steps.return(undefined)),
  });
}
