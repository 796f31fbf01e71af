import { topics } from "@/lib/runtime/topics";
import { authenticateCustomer } from "@/lib/services/chat/authenticate";
import { arrive } from "@/lib/services/chat/presence";
import { eventStream } from "../../event-stream";
import { bearerToken } from "../../respond";
import { customerRoute } from "../customer-route";

/** The widget holds this open only while it is in sight, so it also tells that the customer is there. */
export const GET = customerRoute(async (app, customer, request) => {
  await arrive(app, customer);
  return eventStream(request, {
    topics: { changed: topics.customer(customer.workspaceId, customer.id) },
    async stillAllowed() {
      await authenticateCustomer(app, bearerToken(request));
      await arrive(app, customer);
      return true;
    },
  });
});
