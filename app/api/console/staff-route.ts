import type { NextRequest } from "next/server";
import type { Staff } from "@/lib/services/actor";
import { type App, getApp } from "@/lib/services/app";
import { requireStaff } from "../../auth";
import { respond } from "../respond";

type Fields = Record<string, string>;

/** A GET that needs a session, and hands a service the query string and the path's parameters. */
export function staffRoute(read: (app: App, staff: Staff, input: Fields) => Promise<unknown>) {
  return (request: NextRequest, { params }: { params: Promise<object> }) =>
    respond(async () => {
      const staff = await requireStaff();
      return read(getApp(), staff, {
        ...Object.fromEntries(request.nextUrl.searchParams),
        ...(await params),
      });
    });
}
