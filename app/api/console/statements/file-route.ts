import type { NextRequest } from "next/server";
import type { Staff } from "@/lib/services/actor";
import { type App, getApp } from "@/lib/services/app";
import { invalidFields } from "@/lib/services/service-error";
import { requireStaff } from "../../../auth";
import { respond } from "../../respond";

type Receive = (app: App, staff: Staff, input: unknown, request: Request) => Promise<unknown>;

/** A POST whose body is a file. It is no server action, because Next.js holds an action's body in memory. */
export function fileRoute(receive: Receive) {
  return (request: NextRequest) =>
    respond(async () => {
      const staff = await requireStaff();
      // Another site's page cannot send this type without asking first, and it is never told that it may.
      if (request.headers.get("content-type") !== "text/csv")
        throw invalidFields([{ field: "content-type", message: "Must be text/csv" }]);
      return receive(getApp(), staff, Object.fromEntries(request.nextUrl.searchParams), request);
    });
}
