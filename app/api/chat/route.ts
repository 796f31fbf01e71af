import { getApp } from "@/lib/services/app";
import { authenticateCustomer } from "@/lib/services/chat/authenticate";
import { say } from "@/lib/services/chat/say";
import { viewChat } from "@/lib/services/chat/view";
import { bearerToken, readJson, respond } from "../respond";

export function GET(request: Request) {
  return respond(async () => {
    const app = getApp();
    const { customer } = await authenticateCustomer(app, bearerToken(request));
    return viewChat(app, customer, new URL(request.url).searchParams.get("locale"));
  });
}

export function POST(request: Request) {
  return respond(async () => {
    const app = getApp();
    const { customer } = await authenticateCustomer(app, bearerToken(request));
    return say(app, customer, await readJson(request));
  }, 202);
}
