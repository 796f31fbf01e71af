export type Span = { startMs: number; endMs: number; busy: boolean };

/** The widest that one idle stretch is drawn, as a share of all the time spent working. */
const WIDEST_IDLE = 0.4;

/**
 * Places moments between 0 and 1. Work is drawn to scale and long idle stretches are shortened,
 * or a day's wait for approval would shrink every step to a hair.
 */
export function timeScale(spans: Span[]) {
  const moments = [...new Set(spans.flatMap(({ startMs, endMs }) => [startMs, endMs]))].toSorted(
    (a, b) => a - b,
  );
  const work = spans.filter((span) => span.busy);
  const workMs = work.reduce((total, { startMs, endMs }) => total + endMs - startMs, 0);
  const widestIdleMs = Math.max(1, workMs * WIDEST_IDLE);

  const stretches = moments.map((fromMs, index) => {
    const lengthMs = (moments[index + 1] ?? fromMs) - fromMs;
    const busy = work.some(({ startMs, endMs }) => startMs <= fromMs && fromMs < endMs);
    return { fromMs, lengthMs, width: busy ? lengthMs : Math.min(lengthMs, widestIdleMs) };
  });
  const widthUpTo = (atMs: number) =>
    stretches
      .filter(({ fromMs, lengthMs }) => fromMs < atMs && lengthMs > 0)
      .reduce(
        (total, { fromMs, lengthMs, width }) => total + width * Math.min(1, (atMs - fromMs) / lengthMs),
        0,
      );
  const whole = widthUpTo(Number.POSITIVE_INFINITY) || 1;

  return {
    place: (atMs: number) => widthUpTo(atMs) / whole,
    shortened: stretches.some(({ lengthMs, width }) => width < lengthMs),
  };
}
export type TimeScale = ReturnType<typeof timeScale>;
