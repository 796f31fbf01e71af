import type { MiddlewareHandler } from "hono";
import { Refusal } from "./refusal";

/** Refuses a write that a browser sends for another site's page. Scripts send neither header, and pass. */
export const sameOriginWrites: MiddlewareHandler = async (context, next) => {
  if (context.req.method === "GET" || context.req.method === "HEAD") return next();
  const site = context.req.header("sec-fetch-site") ?? "none";
  const origin = context.req.header("origin");
  const foreignOrigin = origin !== undefined && origin !== new URL(context.req.url).origin;
  if (foreignOrigin || (site !== "same-origin" && site !== "none")) {
    throw new Refusal(403, "cross_site_request", "Another site's page may not change this shop.");
  }
  return next();
};
