import { getApp } from "@/lib/services/app";
import { viewAsGuest } from "@/lib/services/chat/front";
import { respond } from "../../respond";
import { queryOf } from "../customer-route";

export function GET(request: Request) {
  return respond(() => viewAsGuest(getApp(), queryOf(request)));
}
