"use client";

import { createContext, use, useSyncExternalStore } from "react";
import { formatAge, formatDuration, formatTimeLeft, HOUR, MINUTE } from "./duration";
import { useHydrated } from "./use-hydrated";

/** When the server rendered the page. The browser starts from the same moment, so that both write the same. */
export const RenderedAt = createContext(0);

const TICK_MS = 10_000;
const URGENT_WITHIN_MS = 4 * HOUR;

function everyTick(onTick: () => void) {
  const timer = setInterval(onTick, TICK_MS);
  return () => clearInterval(timer);
}

function useNow(): number {
  const renderedAtMs = use(RenderedAt);
  return useSyncExternalStore(
    everyTick,
    () => Math.ceil(Date.now() / TICK_MS) * TICK_MS,
    () => renderedAtMs,
  );
}

const IN_FULL = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "long" });

function useInFull(at: string): string | undefined {
  return useHydrated() ? IN_FULL.format(new Date(at)) : undefined;
}

export function Ago({ at }: { at: string }) {
  return (
    <time dateTime={at} title={useInFull(at)} className="whitespace-nowrap tabular-nums">
      {formatAge(useNow() - Date.parse(at))}
    </time>
  );
}

export function TimeLeft({ until }: { until: string }) {
  const leftMs = Date.parse(until) - useNow();
  return (
    <time dateTime={until} title={useInFull(until)} className="whitespace-nowrap tabular-nums">
      <span className={leftMs < URGENT_WITHIN_MS ? "font-medium text-bad" : undefined}>
        {formatTimeLeft(leftMs)}
      </span>
    </time>
  );
}

/** Something that is to happen by itself. The clock ticks too seldom to count its last seconds. */
export function Due({ at }: { at: string }) {
  const leftMs = Date.parse(at) - useNow();
  return (
    <time dateTime={at} title={useInFull(at)} className="whitespace-nowrap tabular-nums">
      {leftMs < MINUTE ? "Within a minute or so" : `In ${formatDuration(leftMs - (leftMs % MINUTE))}`}
    </time>
  );
}

const TO_THE_SECOND = new Intl.DateTimeFormat("en", {
  month: "short",
  day: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  second: "2-digit",
  hourCycle: "h23",
});

/** For comparing with a provider's own log. */
export function ClockTime({ at }: { at: string }) {
  return (
    <time dateTime={at} title={useInFull(at)} className="whitespace-nowrap tabular-nums">
      {useHydrated() && TO_THE_SECOND.format(new Date(at))}
    </time>
  );
}

/** In the reader's time zone. */
export function Moment({ at }: { at: string }) {
  return <time dateTime={at}>{useInFull(at) ?? at}</time>;
}
