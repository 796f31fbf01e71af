import { TimeZoneScreen } from "@/components/settings/time-zone-screen";
import { viewTimeZone } from "@/lib/services/books/time-zone";
import { type SearchParams, screen } from "../../screen";

export const metadata = { title: "Time zone" };

export default function TimeZonePage({ searchParams }: { searchParams: SearchParams }) {
  return screen("/settings/time-zone", searchParams, async ({ app, staff }) => (
    <TimeZoneScreen view={await viewTimeZone(app, staff)} />
  ));
}
