import { createHmac } from "node:crypto";
import { AS_BEARER, type Identity, type Placement } from "../document/identity";
import type { SecretReference } from "../document/secret-reference";
import { hostOf } from "../egress";
import { fillIn } from "../fill-in";
import type { WebRequest } from "../protocols/web-client";
import type { Keyring } from "./keyring";
import type { OAuthClient } from "./oauth";
import { scrub } from "./scrub";

function place(request: WebRequest, placement: Placement, value: string): WebRequest {
  if (placement.in === "header")
    return { ...request, headers: { ...request.headers, [placement.name]: placement.prefix + value } };
  const url = new URL(request.url);
  url.searchParams.set(placement.name, value);
  return { ...request, url };
}

/** The credential for one call, and no other. It is fetched when the call is made, and kept nowhere after. */
export class Credentials {
  private readonly used = new Set<string>();
  private accessToken: string | undefined;
  private refusedToken: string | undefined;

  constructor(
    private readonly identity: Identity,
    private readonly sources: { keyring: Keyring; oauth: OAuthClient },
    private readonly call: { url: URL; writes: boolean; signal: AbortSignal },
  ) {}

  async sign(request: WebRequest): Promise<WebRequest> {
    const { identity } = this;
    switch (identity.type) {
      case "none":
        return request;
      case "api_key":
        return place(request, identity.placement, await this.take(identity.key));
      case "bearer":
        return place(request, AS_BEARER, await this.take(identity.token));
      case "basic": {
        const pair = Buffer.from(`${identity.username}:${await this.take(identity.password)}`).toString(
          "base64",
        );
        this.used.add(pair);
        return place(request, { in: "header", name: "Authorization", prefix: "Basic " }, pair);
      }
      case "hmac":
        return this.signWithHmac(identity, request);
      default:
        this.accessToken = await this.sources.oauth.token(identity, this.call, this.refusedToken);
        this.used.add(this.accessToken);
        return place(request, identity.placement, this.accessToken);
    }
  }

  /** For a protocol that signs in. */
  async login(): Promise<{ username: string; password: string } | null> {
    if (this.identity.type !== "basic") return null;
    return { username: this.identity.username, password: await this.take(this.identity.password) };
  }

  /** After a refusal: whether the next request would carry another token. That is so once. */
  renew(): boolean {
    if (this.accessToken === undefined || this.refusedToken !== undefined) return false;
    this.refusedToken = this.accessToken;
    return true;
  }

  holds(value: string): boolean {
    return this.used.has(value);
  }

  scrub<Value>(value: Value): Value {
    return scrub(value, this.used);
  }

  private async take(reference: SecretReference): Promise<string> {
    const value = await this.sources.keyring.take(reference, {
      host: hostOf(this.call.url),
      writes: this.call.writes,
    });
    this.used.add(value);
    return value;
  }

  private async signWithHmac(
    identity: Identity & { type: "hmac" },
    request: WebRequest,
  ): Promise<WebRequest> {
    const { method, url, body = "" } = request;
    const key = await this.take(identity.key);
    const timestamp = String(Math.floor(Date.now() / 1000));
    const text = fillIn(identity.signs, { timestamp, method, path: url.pathname + url.search, body });
    const signature = createHmac(identity.algorithm, key).update(text).digest(identity.encoding);
    const added = { [identity.timestamp_header]: timestamp, [identity.header]: identity.prefix + signature };
    return { ...request, headers: { ...request.headers, ...added } };
  }
}
