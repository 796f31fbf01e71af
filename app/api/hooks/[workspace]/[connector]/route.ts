import { getApp } from "@/lib/services/app";
import { receiveEvent } from "@/lib/services/webhooks/receive";
import { readText, respond } from "../../../respond";

export function POST(request: Request, { params }: { params: Promise<unknown> }) {
  return respond(async () => {
    await receiveEvent(getApp(), await params, await readText(request), Object.fromEntries(request.headers));
    // With no body, since a provider may show one to the person whose command it delivered.
    return new Response(null);
  });
}
