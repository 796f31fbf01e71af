import { stringify } from "qs";
import { z } from "zod";
import { HeaderValue } from "../document/header";
import { firstThatHolds } from "../expression";
import { NotSent } from "../not-sent";
import type { RequestOf, Setting, Transport, Variables } from "./transport";
import { WebClient } from "./web-client";

type Rendered = { method: string; path: string; headers: Record<string, string>; body?: string };

const Fields = z.record(z.string(), z.unknown());
const PathValue = z.union([z.string().min(1), z.number()]);

const CONTENT_TYPES = { json: "application/json", form: "application/x-www-form-urlencoded" };

function fillPath(template: string, { args, key, job }: Variables): string {
  const values: Record<string, unknown> = { key, job, ...Fields.parse(args) };
  const path = template.replace(/\{(\w+)\}/g, (_, name: string) =>
    encodeURIComponent(PathValue.parse(values[name])),
  );
  // No escaping keeps a dot or two from being read as a step in the path.
  if (path.split("/").some((segment) => segment === "." || segment === ".."))
    throw new NotSent("INVALID_INPUT", "not_found", "No record can have that id.");
  return path;
}

/** Nested fields are written as `metadata[key]` and `items[0][id]`. */
function toForm(fields: unknown): string {
  return stringify(Fields.parse(fields ?? {}), { skipNulls: true });
}

export function httpTransport({
  config,
  evaluate,
  egress,
}: Setting<"http">): Transport<RequestOf<"http">, Rendered> {
  const client = new WebClient(config.parameters, egress);
  return {
    async render({ method, path, routes = [], query, headers = {}, body, encoding = "json" }, variables) {
      const route = await firstThatHolds(evaluate, routes, variables);
      const search = query ? toForm(await evaluate(query, variables)) : "";
      const rendered: Rendered = {
        method,
        path: fillPath(route?.path ?? path, variables) + (search && `?${search}`),
        headers: {
          accept: "application/json",
          ...(body && { "content-type": CONTENT_TYPES[encoding] }),
          ...config.protocol.headers,
        },
      };
      if (body) {
        const fields = await evaluate(body, variables);
        rendered.body = encoding === "form" ? toForm(fields) : JSON.stringify(fields);
      }
      for (const [name, source] of Object.entries(headers)) {
        const value = await evaluate(source, variables);
        if (value !== undefined) rendered.headers[name] = HeaderValue.parse(String(value));
      }
      return rendered;
    },
    send({ method, path, headers, body }, call) {
      const url = new URL(call.url.origin + call.url.pathname.replace(/\/$/, "") + path);
      // An address from the vault may have a query of its own.
      if (call.url.search) url.search = [call.url.search, url.search.slice(1)].filter(Boolean).join("&");
      return client.call({ method, url, headers: { ...headers, ...call.headers }, body }, call);
    },
    close: () => client.agent.destroy(),
  };
}
