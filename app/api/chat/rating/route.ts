import { rateChat } from "@/lib/services/chat/rate";
import { readJson } from "../../respond";
import { customerRoute } from "../customer-route";

export const POST = customerRoute(async (app, customer, request) =>
  rateChat(app, customer, await readJson(request)),
);
