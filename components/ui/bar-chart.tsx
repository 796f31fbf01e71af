"use client";

import { type KeyboardEvent, useState } from "react";
import { sum } from "@/lib/core/money";
import { classes } from "./classes";
import { Link } from "./link";

export const CHART_COLOURS = {
  indigo: "bg-chart-indigo",
  teal: "bg-chart-teal",
  amber: "bg-chart-amber",
  rose: "bg-chart-rose",
  sky: "bg-chart-sky",
  grey: "bg-chart-grey",
};

export type Series = { key: string; label: string; colour: keyof typeof CHART_COLOURS };

/** `values` are whole numbers by series, none below zero. `href` leads to the rows that the bar adds up. */
export type Bar = { label: string; href: string; values: Record<string, number> };

type Props = {
  label: string;
  /** From the bottom of a bar to its top. */
  series: Series[];
  bars: Bar[];
  format?(value: number): string;
  /** Off where the screen lists the series itself. */
  legend?: boolean;
};

const MOST_LABELS = 5;
const ARROW_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** A round number that is at least the value, and whose half is whole too. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  const steps = [1, 2, 3, 4, 6, 8, 10].map((step) => step * power);
  return steps.find((step) => step >= value && step % 2 === 0) ?? value;
}

export function Swatch({ colour }: Pick<Series, "colour">) {
  return <span className={classes("size-2 shrink-0 rounded-xs", CHART_COLOURS[colour])} />;
}

/** Stacked bars, each a link. The whole chart is one stop for Tab, and the arrow keys move within it. */
export function BarChart({
  label,
  series,
  bars,
  format = (value) => value.toLocaleString("en"),
  legend = true,
}: Props) {
  const [visited, setVisited] = useState(0);
  const stacks = bars.map((bar) => {
    const parts = series
      .map((one) => ({ ...one, value: bar.values[one.key] ?? 0 }))
      .filter(({ value }) => value > 0);
    return { ...bar, parts, total: sum(parts.map(({ value }) => value)) };
  });
  const top = roundUp(Math.max(0, ...stacks.map(({ total }) => total)));
  const labelEvery = Math.ceil(bars.length / MOST_LABELS);

  function moveFocus(event: KeyboardEvent<HTMLElement>) {
    const step = ARROW_STEPS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.currentTarget.querySelectorAll("a")[visited + step]?.focus();
  }

  return (
    <figure aria-label={label} className="text-xs tabular-nums">
      <div className="flex gap-2.5 pt-2 pb-6">
        <div
          aria-hidden
          className="-my-2 flex flex-col justify-between whitespace-nowrap text-right text-muted"
        >
          {[top, top / 2, 0].map((value) => (
            <span key={value}>{format(value)}</span>
          ))}
        </div>
        <div className="relative h-40 min-w-0 flex-1 border-y border-b-line-strong md:h-48">
          <div className="absolute inset-x-0 top-1/2 border-t" />
          <ol onKeyDown={moveFocus} className="relative flex h-full">
            {stacks.map((stack, index) => (
              <li key={stack.label} className="relative min-w-0 flex-1">
                <Link
                  href={stack.href}
                  aria-label={describe(stack, format)}
                  tabIndex={index === Math.min(visited, bars.length - 1) ? 0 : -1}
                  onFocus={() => setVisited(index)}
                  className="peer flex h-full items-end justify-center rounded-t-xs outline-offset-0 hover:bg-ink/5"
                >
                  <span
                    className="flex w-3/4 max-w-12 flex-col-reverse gap-px overflow-hidden rounded-t-xs"
                    style={{ height: stack.total > 0 ? `max(2px, ${(100 * stack.total) / top}%)` : 0 }}
                  >
                    {stack.parts.map(({ key, colour, value }) => (
                      <span key={key} className={CHART_COLOURS[colour]} style={{ flexGrow: value }} />
                    ))}
                  </span>
                </Link>
                <Readout stack={stack} format={format} toTheLeft={index >= bars.length / 2} />
                {index % labelEvery === Math.floor((labelEvery - 1) / 2) && (
                  <span
                    aria-hidden
                    className="absolute top-full left-1/2 mt-1.5 -translate-x-1/2 whitespace-nowrap text-muted"
                  >
                    {stack.label}
                  </span>
                )}
              </li>
            ))}
          </ol>
        </div>
      </div>
      {legend && (
        <figcaption className="mt-2 flex flex-wrap gap-x-4 gap-y-1 text-muted">
          {series.map(({ key, label, colour }) => (
            <span key={key} className="flex items-center gap-1.5">
              <Swatch colour={colour} />
              {label}
            </span>
          ))}
        </figcaption>
      )}
    </figure>
  );
}

type Stack = { label: string; total: number; parts: (Series & { value: number })[] };
type Format = NonNullable<Props["format"]>;

function describe({ label, total, parts }: Stack, format: Format): string {
  const each = parts.map((part) => `${part.label}: ${format(part.value)}`);
  return [`${label}: ${format(total)}`, ...each].join(". ");
}

/** What a bar's link says to a screen reader, for those who point at it. A phone has no pointer, and no room. */
function Readout({ stack, format, toTheLeft }: { stack: Stack; format: Format; toTheLeft: boolean }) {
  return (
    <div
      aria-hidden
      className={classes(
        "pointer-events-none absolute top-1 z-10 mx-1 hidden space-y-1 whitespace-nowrap rounded-lg border bg-overlay px-3 py-2 shadow-lg",
        "sm:peer-hover:block sm:peer-focus-visible:block",
        toTheLeft ? "right-full" : "left-full",
      )}
    >
      <p className="flex justify-between gap-6 font-medium">
        {stack.label}
        <span>{format(stack.total)}</span>
      </p>
      {stack.parts.toReversed().map(({ key, label, colour, value }) => (
        <p key={key} className="flex items-center gap-1.5 text-muted">
          <Swatch colour={colour} />
          {label}
          <span className="ml-auto pl-6 text-ink">{format(value)}</span>
        </p>
      ))}
    </div>
  );
}
