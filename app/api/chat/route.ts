import { say } from "@/lib/services/chat/say";
import { viewChat } from "@/lib/services/chat/view";
import { readJson } from "../respond";
import { customerRoute, queryOf } from "./customer-route";

export const GET = customerRoute((app, customer, request) => {
  const { locale, ...wanted } = queryOf(request);
  return viewChat(app, customer, locale, wanted);
});

export const POST = customerRoute(
  async (app, customer, request) => say(app, customer, await readJson(request)),
  202,
);
