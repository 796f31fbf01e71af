import { createHmac, randomUUID } from "node:crypto";
import { execute, getNamedType, isInputObjectType, parse, typeFromAST } from "graphql";
import { SHOPIFY } from "@/lib/after-sales/templates/shopify";
import { pointedAt } from "../connect";
import { mockServer } from "../mock-server";
import { newOrder, paidOut } from "./shopify-books";
import { costOf, MOST_POINTS } from "./shopify-cost";
import { resolversOf } from "./shopify-resolvers";
import { API_VERSION, problemsIn, schema } from "./shopify-schema";

const SECRETS = { client_secret: "shpss_the-client-secret", webhook_secret: "the-webhook-secret" };

const errorOf = (code: string, message: string, more = {}) => ({
  errors: [{ message, extensions: { code }, ...more }],
});

/** Answers under status 200 to a query that was not run. */
const REFUSALS = {
  throttled: {
    ...errorOf("THROTTLED", "Throttled"),
    extensions: {
      cost: { requestedQueryCost: 200, throttleStatus: { currentlyAvailable: 50, restoreRate: 100 } },
    },
  },
  internal: errorOf("INTERNAL_SERVER_ERROR", "Internal error."),
};

/** Validation sees a query's text, and not what comes in its variables. */
function deprecatedIn(type, value): string[] {
  if (!isInputObjectType(type)) return [];
  return [value ?? []]
    .flat()
    .flatMap(Object.entries)
    .flatMap(([name, inner]) => {
      const field = type.getFields()[name];
      return field?.deprecationReason
        ? `${name} is deprecated`
        : deprecatedIn(getNamedType(field?.type), inner);
    });
}

/** A Shopify store on loopback, which runs each query against the published schema. */
export async function openShopify() {
  const store = {
    orders: [],
    variants: [],
    jobs: [],
    addresses: [],
    scopes: SHOPIFY.scopes,
    refundStatus: "SUCCESS",
    keyInFlight: false,
  };
  const rootValue = resolversOf(store);
  const tokens = new Set<string>();
  const faults = [];

  function grant({ body }) {
    const form = Object.fromEntries(new URLSearchParams(body));
    const isOurs = form.client_id === "your-client-id" && form.client_secret === SECRETS.client_secret;
    if (!isOurs || form.grant_type !== "client_credentials")
      return { status: 400, body: { error: "invalid_client" } };
    const access_token = `shpat_${randomUUID()}`;
    tokens.add(access_token);
    return { body: { access_token, scope: store.scopes.join(), expires_in: 86_399 } };
  }

  async function answer({ body }) {
    const { query, variables: variableValues = {} } = JSON.parse(body);
    const document = parse(query);
    const [operation] = document.definitions;
    const deprecated = (operation.variableDefinitions ?? []).flatMap(({ type, variable }) =>
      deprecatedIn(getNamedType(typeFromAST(schema, type)), variableValues[variable.name.value]),
    );
    const problems = [...problemsIn(document), ...deprecated];
    if (problems.length > 0) return { body: { errors: problems.map((message) => ({ message })) } };
    if (costOf(document, variableValues) > MOST_POINTS)
      return { body: errorOf("MAX_COST_EXCEEDED", "The query costs too much.") };

    const index = faults.findIndex(({ name }) => name === undefined || name === operation.name.value);
    const fault = index < 0 ? undefined : faults.splice(index, 1)[0].fault;
    if (fault === "lose_request") return "drop";
    if (fault && fault !== "lose_response") return { body: REFUSALS[fault] ?? fault };
    const result = await execute({ schema, document, rootValue, variableValues });
    return fault ? "drop" : { body: result };
  }

  const server = await mockServer((request) => {
    if (request.url === "/admin/oauth/access_token") return grant(request);
    if (request.url !== `/admin/api/${API_VERSION}/graphql.json`)
      return { status: 404, body: { errors: "Not Found" } };
    if (tokens.has(request.headers["x-shopify-access-token"])) return answer(request);
    return { status: 401, body: { errors: "[API] Invalid API key or access token" } };
  });

  return {
    store,
    secrets: SECRETS,
    expireTokens: () => tokens.clear(),

    /** The template, pointed at this store, with these of its values changed. */
    document(values: object = {}) {
      const { protocol, parameters } = SHOPIFY.document;
      const url = server.url + new URL(protocol.url).pathname;
      return pointedAt(SHOPIFY.document, url, { values: { ...parameters.values, ...values } });
    },

    place({ name = `#${1001 + store.orders.length}`, ...fields }) {
      store.orders.push(newOrder(name, fields));
      return store.orders.at(-1);
    },

    /** For the next query, or the next of that name: a loss, one of the refusals, or a whole answer. */
    fail: (fault: string | object, name?: string) => faults.push({ fault, name }),

    paid: () => store.orders.flatMap(paidOut).map(({ amount }) => amount),

    /** The variables of each query of that name that has come. */
    asked: (name: string) =>
      server.requests
        .filter(({ body }) => body.includes(` ${name}(`))
        .map(({ body }) => JSON.parse(body).variables),

    webhook(topic: string, order, fields: object = {}) {
      const body = JSON.stringify({ id: 1, order_id: Number(order.id.split("/").at(-1)), ...fields });
      const signature = createHmac("sha256", SECRETS.webhook_secret).update(body).digest("base64");
      return {
        body,
        headers: {
          "x-shopify-topic": topic,
          "x-shopify-webhook-id": randomUUID(),
          "x-shopify-hmac-sha256": signature,
        },
      };
    },
  };
}
