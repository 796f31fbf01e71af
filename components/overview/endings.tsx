import type { Overview } from "@/lib/services/overview/overview";
import { BarChart, type Series, Swatch } from "../ui/bar-chart";
import { formatDay } from "../ui/calendar";
import { Link } from "../ui/link";
import { Section } from "../ui/section";
import { rowsAddress } from "./queries";
import { ENDINGS } from "./words";

const SERIES = [
  { key: "automatic", label: ENDINGS.automatic, colour: "indigo" },
  { key: "with_person", label: ENDINGS.with_person, colour: "teal" },
  { key: "unresolved", label: ENDINGS.unresolved, colour: "grey" },
] as const satisfies Series[];

const DEFINITION = "On the day that they ended. Unresolved ones failed, were withdrawn or ran out of time.";

export function Endings({ overview }: { overview: Overview }) {
  if (SERIES.every(({ key }) => overview.ended[key] === 0)) return null;
  const bars = overview.days.map(({ day, ended }) => ({
    label: formatDay(day),
    href: rowsAddress(overview, { show: "ended", day }),
    values: ended,
  }));
  return (
    <Section title="Requests" aside={DEFINITION}>
      <div className="rounded-lg border p-4">
        <ul aria-label="How requests ended" className="-mx-2 mb-3 flex flex-wrap gap-x-2">
          {SERIES.map(({ key, label, colour }) => (
            <li key={key}>
              <Link
                href={rowsAddress(overview, { show: "ended", kind: key })}
                className="flex h-7 items-center gap-1.5 rounded-md px-2 hover:bg-hover"
              >
                <Swatch colour={colour} />
                <span className="text-muted">{label}</span>{" "}
                <span className="font-medium tabular-nums">{overview.ended[key].toLocaleString("en")}</span>
              </Link>
            </li>
          ))}
        </ul>
        <BarChart label="Requests by day" series={[...SERIES]} bars={bars} legend={false} />
      </div>
    </Section>
  );
}
