import { getApp } from "@/lib/services/app";
import { checkDatabase } from "@/lib/services/install";
import { respond } from "../api/respond";

/** The process can serve: its database answers, and is this install's. */
export function GET() {
  return respond(async () => {
    await checkDatabase(getApp());
    return { status: "ok" };
  });
}
