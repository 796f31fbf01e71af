import type { Customer } from "@/lib/services/actor";
import { type App, getApp } from "@/lib/services/app";
import { authenticateCustomer } from "@/lib/services/chat/authenticate";
import { bearerToken, respond } from "../respond";

export function queryOf(request: Request): Record<string, string> {
  return Object.fromEntries(new URL(request.url).searchParams);
}

/** A route that needs a customer's token. */
export function customerRoute(
  work: (app: App, customer: Customer, request: Request) => Promise<unknown>,
  status = 200,
) {
  return (request: Request) =>
    respond(async () => {
      const app = getApp();
      const { customer } = await authenticateCustomer(app, bearerToken(request));
      return (await work(app, customer, request)) ?? {};
    }, status);
}
