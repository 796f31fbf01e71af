import { topics } from "@/lib/runtime/topics";
import { getApp } from "@/lib/services/app";
import { authenticateCustomer } from "@/lib/services/chat/authenticate";
import { eventStream } from "../../event-stream";
import { bearerToken, respond } from "../../respond";

export function GET(request: Request) {
  return respond(async () => {
    const { customer, expiresAtMs } = await authenticateCustomer(getApp(), bearerToken(request));
    return eventStream(request, {
      topics: { changed: topics.customer(customer.workspaceId, customer.id) },
      stillAllowed: () => Date.now() < expiresAtMs,
    });
  });
}
