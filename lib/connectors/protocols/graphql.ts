import { z } from "zod";
import type { RequestOf, Setting, Transport } from "./transport";
import { WebClient } from "./web-client";

type Rendered = { query: string; variables: unknown };

const Complete = z.object({ data: z.looseObject({}), errors: z.array(z.unknown()).max(0).nullish() });

export function graphqlTransport({
  config,
  evaluate,
  egress,
}: Setting<"graphql">): Transport<RequestOf<"graphql">, Rendered> {
  const client = new WebClient(config.parameters, egress);
  const fixed = {
    accept: "application/json",
    "content-type": "application/json",
    ...config.protocol.headers,
  };
  return {
    render: async ({ query, variables }, given) => ({
      query,
      variables: variables && (await evaluate(variables, given)),
    }),
    async send(rendered, call) {
      const headers = { ...fixed, ...call.headers };
      const reply = await client.call(
        { method: "POST", url: call.url, headers, body: JSON.stringify(rendered) },
        call,
      );
      if (reply.kind !== "replied") return reply;
      // A 404 here is a wrong URL, and says nothing of any record. An error under 200 may follow a write.
      const isDoubtful =
        reply.means === "not_found" || (reply.means === "ok" && !Complete.safeParse(reply.body).success);
      return isDoubtful ? { ...reply, means: "unknown" } : reply;
    },
    close: () => client.agent.destroy(),
  };
}
