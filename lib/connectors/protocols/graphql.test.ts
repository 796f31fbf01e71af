import { buildSchema, graphql } from "graphql";
import { conformance } from "@/test/conformance/suite";
import { pointedAt } from "@/test/connect";
import { creditBook, GRANT_CREDIT } from "@/test/providers/credit-book";
import { jsonServer } from "@/test/providers/json-server";

const schema = buildSchema(`
  type Credit { id: ID!, key: String! }
  type Page { credits: [Credit!]!, next: ID }
  type Query { page(after: ID): Page! }
  type Mutation { grant(key: String!, amount: Int!, note: String!): Credit! }
`);

const grant_credit = {
  ...GRANT_CREDIT,
  request: {
    query: `mutation ($key: String!, $amount: Int!, $note: String!) {
      grant(key: $key, amount: $amount, note: $note) { id }
    }`,
    variables: `$merge([args, {"key": key}])`,
  },
  result: `{"provider_ref": body.data.grant.id}`,
  lookup: {
    request: {
      query: "query ($after: ID) { page(after: $after) { credits { id key } next } }",
      variables: `{"after": cursor}`,
    },
    records: "body.data.page.credits",
    next: "body.data.page.next",
    key: "key",
    result: `{"provider_ref": id}`,
  },
};

conformance("GraphQL", async () => {
  const book = creditBook();
  const rootValue = { grant: book.grant, page: ({ after }) => book.list(after) };
  const server = await jsonServer(async ({ headers, body }) => {
    if (!book.accepts(headers.authorization)) return { status: 401, body: {} };
    const { query, variables } = JSON.parse(body);
    return { body: await graphql({ schema, rootValue, source: query, variableValues: variables }) };
  });
  const document = {
    title: "Credits",
    protocol: { type: "graphql" },
    identity: book.identity,
    mapping: { operations: { grant_credit } },
  };
  return {
    ...book.subject,
    document: pointedAt(document, server.url),
    loseResponse: server.loseResponse,
    throttle: () => server.answerNext({ status: 429, body: {} }),
    // With data that would map to a receipt, so that only the errors tell it from a success.
    failQuietly: () =>
      server.answerNext({ body: { data: { grant: { id: "draft" } }, errors: [{ message: "Not saved" }] } }),
  };
});
