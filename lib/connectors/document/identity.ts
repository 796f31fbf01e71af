import { z } from "zod";
import { HeaderName, HeaderValue } from "./header";
import { plainUrl } from "./protocol";
import { SecretReference } from "./secret-reference";

/** Where a credential goes: a header, after a prefix such as "Token ", or else a parameter of the query. */
const Placement = z.discriminatedUnion("in", [
  z.strictObject({ in: z.literal("header"), name: HeaderName, prefix: HeaderValue.default("") }),
  z.strictObject({ in: z.literal("query"), name: z.string().min(1).max(64) }),
]);
export type Placement = z.infer<typeof Placement>;

export const AS_BEARER: Placement = { in: "header", name: "Authorization", prefix: "Bearer " };

const oauth = {
  token_url: plainUrl("https", "http")
    .or(z.string().regex(/^\/(?!\/)[^?#\\]*$/))
    .describe("A URL, or a path on the connector's own host."),
  client_id: z.string().min(1).max(500),
  client_secret: SecretReference,
  client_auth: z.enum(["body", "basic"]).default("body").describe("How the client's id and secret are sent."),
  placement: Placement.default(AS_BEARER),
};

const Scope = z.string().max(2000);

export const Identity = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("none") }),
  z.strictObject({ type: z.literal("api_key"), key: SecretReference, placement: Placement }),
  z.strictObject({
    type: z.literal("basic"),
    username: z.string().min(1).max(500),
    password: SecretReference,
  }),
  z.strictObject({ type: z.literal("bearer"), token: SecretReference }),
  z.strictObject({
    type: z.literal("oauth2_client_credentials"),
    ...oauth,
    scope: Scope.optional(),
    read_scope: Scope.optional().describe("A narrower scope, for a token that only reads and lookups get."),
  }),
  z.strictObject({
    type: z.literal("oauth2_refresh_token"),
    ...oauth,
    refresh_token: SecretReference.describe("Where the provider rotates it, the vault keeps the newest."),
  }),
  z.strictObject({
    type: z.literal("hmac"),
    key: SecretReference,
    algorithm: z.enum(["sha256", "sha512"]).default("sha256"),
    signs: z
      .string()
      .min(1)
      .default("{timestamp}\n{method}\n{path}\n{body}")
      .describe("With {timestamp} in Unix seconds, {method}, {path} with its query, and {body} filled in."),
    encoding: z.enum(["hex", "base64"]).default("hex"),
    header: HeaderName.default("X-Signature"),
    prefix: HeaderValue.default(""),
    timestamp_header: HeaderName.default("X-Timestamp"),
  }),
]);
export type Identity = z.infer<typeof Identity>;

export type OAuthIdentity = Extract<Identity, { token_url: string }>;
