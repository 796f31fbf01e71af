import { getApp } from "@/lib/services/app";
import { askForCode } from "@/lib/services/chat/sign-in";
import { readJson, respond } from "../../respond";

export function POST(request: Request) {
  return respond(async () => askForCode(getApp(), await readJson(request)), 202);
}
