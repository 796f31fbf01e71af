import { askForPerson } from "@/lib/services/chat/ask-for-person";
import { readJson } from "../../respond";
import { customerRoute } from "../customer-route";

export const POST = customerRoute(async (app, customer, request) =>
  askForPerson(app, customer, await readJson(request)),
);
