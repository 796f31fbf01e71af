import { once } from "node:events";
import { stringify } from "qs";
import { z } from "zod";
import { hashValue } from "@/lib/core/hash";
import { parseRetryAfter } from "@/lib/core/retry";
import type { OAuthIdentity } from "../document/identity";
import type { Parameters } from "../document/parameters";
import { type Egress, hostOf } from "../egress";
import { NotSent } from "../not-sent";
import type { RawReply } from "../protocols/transport";
import { WebClient } from "../protocols/web-client";
import type { AccessTokens, Grant } from "./access-tokens";
import { type Keyring, vaultAway, vaultName } from "./keyring";

const Granted = z.object({
  access_token: z.string().min(1),
  expires_in: z.coerce.number().positive().catch(3600),
  refresh_token: z.string().min(1).nullish(),
});

/** Only the code, which is one of a few words. A description could quote what was sent. */
const Refused = z.object({ error: z.string().regex(/^[a-z_]{1,40}$/) });

/** A token is renewed this early, or at half its life if that is later, so that none runs out in mid-call. */
const RENEW_EARLY_MS = 60_000;

/** Beyond the request itself, for storing what it brought. */
const STORING_MS = 5000;

type Call = { url: URL; writes: boolean; signal: AbortSignal };

function refusalOf({ means, headers, body }: RawReply): NotSent {
  const retryAfterMs = parseRetryAfter(headers["retry-after"], Date.now());
  if (means === "rate_limited")
    return new NotSent("RATE_LIMIT", "rate_limited", "The provider is busy.", { retryAfterMs });
  if (means === "faulted")
    return new NotSent("TRANSIENT", "provider_error", "The provider could not issue a token.");
  const code = Refused.safeParse(body).data?.error;
  return new NotSent("UNKNOWN", "unauthorized", `The provider gave us no token${code ? ` (${code})` : ""}.`);
}

/** Gets one connector's access tokens, by client credentials or by refresh token. */
export class OAuthClient {
  private web: WebClient | undefined;

  constructor(
    private readonly keyring: Keyring,
    private readonly tokens: AccessTokens,
    private readonly egress: Egress,
    private readonly parameters: Parameters,
  ) {}

  async token(
    identity: OAuthIdentity,
    { url, writes, signal }: Call,
    refused: string | undefined,
  ): Promise<string> {
    const { workspaceId, connector } = this.keyring;
    // A token can do what its secrets can, so it goes only where they may.
    const use = { host: hostOf(url), writes };
    await this.keyring.take(identity.client_secret, use);
    if ("refresh_token" in identity) await this.keyring.take({ secret: identity.refresh_token.secret }, use);

    const tokenUrl = new URL(identity.token_url, url);
    const scope =
      "refresh_token" in identity ? undefined : (!writes && identity.read_scope) || identity.scope;
    const name = hashValue([connector, tokenUrl.href, identity.client_id, identity.type, scope ?? null]);
    const holdMs = this.parameters.timeout_ms + STORING_MS;
    const fetch = () => this.fetch(identity, tokenUrl, scope);
    const getting = this.tokens
      .get({ workspaceId, connector, name }, refused, holdMs, fetch)
      .catch(vaultAway);

    // The caller may give up, but the fetch goes on: to drop it could lose a rotated refresh token.
    const token = await Promise.race([getting, once(signal, "abort").then(() => null)]);
    if (token === null) throw new NotSent("TRANSIENT", "timeout", "No token came in time.");
    return token;
  }

  async close(): Promise<void> {
    await this.web?.agent.close();
  }

  private async fetch(identity: OAuthIdentity, url: URL, scope: string | undefined): Promise<Grant> {
    const { keyring } = this;
    const use = { host: hostOf(url), writes: false };
    this.egress.check([use.host], url);
    const client_secret = await keyring.take({ secret: identity.client_secret.secret }, use);
    const rotating = "refresh_token" in identity ? identity.refresh_token.secret : undefined;
    // Another worker may have just replaced it.
    if (rotating) keyring.vault.open.forget(keyring.workspaceId, vaultName(keyring.connector, rotating));
    const refresh_token = rotating && (await keyring.take({ secret: rotating }, use));

    const { client_id } = identity;
    const inBody = identity.client_auth === "body";
    const pair = Buffer.from(`${encodeURIComponent(client_id)}:${encodeURIComponent(client_secret)}`);
    const grant = refresh_token
      ? { grant_type: "refresh_token", refresh_token }
      : { grant_type: "client_credentials", scope };
    const headers = {
      accept: "application/json",
      "content-type": "application/x-www-form-urlencoded",
      ...(!inBody && { authorization: `Basic ${pair.toString("base64")}` }),
    };
    const body = stringify({ ...grant, ...(inBody && { client_id, client_secret }) });

    this.web ??= new WebClient(this.parameters, this.egress);
    const timeout = AbortSignal.timeout(this.parameters.timeout_ms);
    const reply = await this.web.exchange({ method: "POST", url, headers, body }, timeout);
    if (reply.kind !== "replied")
      throw new NotSent(reply.failure.class, reply.failure.code, reply.failure.message);
    const granted = reply.means === "ok" ? Granted.safeParse(reply.body).data : undefined;
    if (!granted) throw refusalOf(reply);

    if (rotating && granted.refresh_token && granted.refresh_token !== refresh_token)
      await keyring.replace(rotating, granted.refresh_token);
    const lifeMs = granted.expires_in * 1000;
    return { token: granted.access_token, lastsMs: Math.max(lifeMs - RENEW_EARLY_MS, lifeMs / 2) };
  }
}
