import { DAYS, type Day, type Hours } from "@/lib/core/permissions-hours";
import { Button } from "../../ui/button";
import { Input, Problem, Tick } from "../../ui/field";
import { Labelled } from "../../ui/labelled";

type Props = { spans: Hours[]; faultOf(field: string): string | undefined; onChange(spans: Hours[]): void };

const PARTS = [
  ["from", "From"],
  ["to", "To"],
  ["time_zone", "Time zone"],
] as const;

function toggled(days: Day[], day: Day): Day[] {
  return DAYS.filter((each) => days.includes(each) !== (each === day));
}

export function HoursFields({ spans, faultOf, onChange }: Props) {
  function add() {
    const time_zone = spans[0]?.time_zone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
    const days = spans.length === 0 ? DAYS.slice(0, 5) : [];
    onChange([...spans, { days, from: "09:00", to: "17:00", time_zone }]);
  }

  return (
    <div className="space-y-3">
      {spans.length === 0 && (
        <p className="text-muted">
          With opening hours, a customer who asks for a person is told when someone is next in.
        </p>
      )}
      {spans.map((span, index) => (
        <fieldset
          // biome-ignore lint/suspicious/noArrayIndexKey: a span has no identity, and its fields hold no state.
          key={index}
          aria-label={`Opening hours ${index + 1}`}
          className="min-w-0 space-y-3 rounded-lg border p-3"
        >
          <div className="flex flex-wrap items-center gap-x-3 gap-y-1 capitalize">
            {DAYS.map((day) => (
              <Tick
                key={day}
                checked={span.days.includes(day)}
                onChange={() => onChange(spans.with(index, { ...span, days: toggled(span.days, day) }))}
              >
                {day}
              </Tick>
            ))}
            <Button
              variant="quiet"
              size="small"
              className="ml-auto"
              onClick={() => onChange(spans.toSpliced(index, 1))}
            >
              Remove
            </Button>
          </div>
          <Problem>{faultOf(`hours.${index}.days`)}</Problem>
          <div className="grid grid-cols-[1fr_1fr_2fr] gap-3">
            {PARTS.map(([part, label]) => (
              <Labelled
                key={part}
                id={`hours-${index}-${part}`}
                label={label}
                problem={faultOf(`hours.${index}.${part}`)}
              >
                {(control) => (
                  <Input
                    {...control}
                    value={span[part]}
                    onChange={({ target }) => onChange(spans.with(index, { ...span, [part]: target.value }))}
                  />
                )}
              </Labelled>
            ))}
          </div>
        </fieldset>
      ))}
      {spans.length < DAYS.length && (
        <Button size="small" onClick={add}>
          Add opening hours
        </Button>
      )}
    </div>
  );
}
