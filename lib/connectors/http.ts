import { Agent } from "undici";
import { z } from "zod";
import { type Failure, failure, failureFromError } from "@/lib/core/failure";
import { isPassingDatabaseError } from "@/lib/platform/db/errors";
import type { ConnectorConfig, Request } from "./document";

export type ReadSecret = (name: string) => Promise<string | null>;

/** What a request's expressions can see. */
export type Variables = { args: unknown; key?: string; cursor?: unknown };

export type CallOptions = { timeoutMs: number; headers?: Record<string, string>; signal?: AbortSignal };

export type Transported =
  | { kind: "replied"; status: number; body: unknown; retryAfter: string | undefined }
  /** `not_sent` only where no byte can have left. */
  | { kind: "not_sent" | "unknown"; failure: Failure };

const NEVER_CONNECTED = new Set(["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"]);

const Fields = z.record(z.string(), z.unknown());
const PathValue = z.union([z.string().min(1), z.number()]);
const Coded = z.object({ code: z.string() });

/** Makes one HTTP request, once. It follows no redirect and has no retry, which could repeat a write. */
export class HttpTransport {
  private readonly agent: Agent;

  constructor(private readonly config: ConnectorConfig) {
    const { timeout_ms, max_reply_bytes } = config.parameters;
    this.agent = new Agent({ connectTimeout: timeout_ms, maxResponseSize: max_reply_bytes });
  }

  async call(
    request: Request,
    variables: Variables,
    secrets: ReadSecret,
    options: CallOptions,
  ): Promise<Transported> {
    // The time runs from here, so that a slow vault cannot push a send past its deadline.
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), options.timeoutMs);
    try {
      const prepared = await this.prepare(request, variables, secrets).catch(vaultAway);
      if ("failure" in prepared) return prepared;
      const signal = options.signal ? AbortSignal.any([timeout.signal, options.signal]) : timeout.signal;
      return await this.exchange(prepared, options.headers, signal);
    } finally {
      clearTimeout(timer);
    }
  }

  private async prepare(request: Request, variables: Variables, secrets: ReadSecret) {
    const { protocol, identity } = this.config;
    const base =
      typeof protocol.base_url === "string" ? protocol.base_url : await secrets(protocol.base_url.secret);
    const token = identity.type === "bearer" ? await secrets(identity.token.secret) : undefined;
    if (base === null || token === null) {
      return notSent(
        failure("UNKNOWN", "secret_missing", "The vault lacks a secret that the connector names."),
      );
    }

    try {
      const path = fillPath(request.path, variables.args);
      if (path === null) return notSent(failure("INVALID_INPUT", "not_found", "No record can have that id."));
      const url = new URL(base.replace(/\/$/, "") + path);
      for (const [name, value] of Object.entries(Fields.parse((await request.query?.(variables)) ?? {}))) {
        url.searchParams.set(name, String(value));
      }
      const body = request.body && JSON.stringify(await request.body(variables));
      return { method: request.method, url, body, token };
    } catch (error) {
      const cause = failureFromError(error);
      return notSent(
        failure("UNKNOWN", "request_invalid", "The connector could not build its request.", { cause }),
      );
    }
  }

  private async exchange(prepared: Prepared, extraHeaders: CallOptions["headers"], signal: AbortSignal) {
    const { method, url, body, token } = prepared;
    const headers = {
      accept: "application/json",
      ...(body && { "content-type": "application/json" }),
      ...(token && { authorization: `Bearer ${token}` }),
      ...extraHeaders,
    };
    try {
      const path = url.pathname + url.search;
      const reply = await this.agent.request({
        origin: url.origin,
        path,
        method,
        headers,
        body,
        signal,
        idempotent: false,
      });
      const text = await reply.body.text();
      return {
        kind: "replied" as const,
        status: reply.statusCode,
        // A provider may quote the credential back, as in an error. It goes no further than here.
        body: parseBody(token ? text.replaceAll(token, "[secret]") : text),
        retryAfter: [reply.headers["retry-after"]].flat()[0],
      };
    } catch (error) {
      return describeNetworkError(error, signal);
    }
  }
}

type Prepared = { method: Request["method"]; url: URL; body: string | undefined; token: string | undefined };

function vaultAway(error: unknown) {
  const kind = isPassingDatabaseError(error) ? "TRANSIENT" : "UNKNOWN";
  const cause = failureFromError(error);
  return notSent(
    failure(kind, "vault_unavailable", "The connector's credential could not be read.", { cause }),
  );
}

function notSent(cause: Failure) {
  return { kind: "not_sent" as const, failure: cause };
}

/** Null where a value is a dot or two, which no escaping keeps from being read as a step in the path. */
function fillPath(template: string, args: unknown): string | null {
  const path = template.replace(/\{(\w+)\}/g, (_, name: string) =>
    encodeURIComponent(PathValue.parse(Fields.parse(args)[name])),
  );
  return path.split("/").some((segment) => segment === "." || segment === "..") ? null : path;
}

/** Undefined where it is not JSON, as a proxy's error page is not. Its status may still say enough. */
function parseBody(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function describeNetworkError(error: unknown, signal: AbortSignal): Transported {
  const code = Coded.safeParse(error).data?.code ?? "";
  const details = { cause: failureFromError(error) };
  if (NEVER_CONNECTED.has(code)) {
    return notSent(failure("TRANSIENT", "unreachable", "The provider could not be reached.", details));
  }
  if (code === "UND_ERR_RES_EXCEEDED_MAX_SIZE") {
    return {
      kind: "unknown",
      failure: failure("UNKNOWN", "reply_too_large", "The provider's reply is too large."),
    };
  }
  const cause = signal.aborted
    ? failure("TRANSIENT", "timeout", "The provider did not answer in time.")
    : failure(
        "TRANSIENT",
        "connection_lost",
        "The connection broke before the provider's answer came.",
        details,
      );
  return { kind: "unknown", failure: cause };
}
