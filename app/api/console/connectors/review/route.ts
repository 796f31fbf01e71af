import { getApp } from "@/lib/services/app";
import { reviewDraft } from "@/lib/services/connectors/review";
import { requireStaff } from "../../../../auth";
import { readJson, respond } from "../../../respond";

/** A read, which is a POST only because a draft does not fit in an address. */
export function POST(request: Request) {
  return respond(async () => reviewDraft(getApp(), await requireStaff(), await readJson(request)));
}
