type Row = { id: string };

/**
 * The rows to show while someone points at a list. Each keeps its place and takes its newest content,
 * one that has left stays, and a new one joins only at the end, where it moves nothing.
 */
export function holdRows<Item extends Row>(shown: Item[], fresh: Item[]): Item[] {
  const freshById = new Map(fresh.map((row) => [row.id, row]));
  const shownIds = new Set(shown.map((row) => row.id));
  const lastShown = fresh.findLastIndex((row) => shownIds.has(row.id));
  return [...shown.map((row) => freshById.get(row.id) ?? row), ...fresh.slice(lastShown + 1)];
}

/** The fresh rows, and among them the selected one where it was, even if it has left. */
export function keepRow<Item extends Row>(shown: Item[], fresh: Item[], keptId: string | undefined): Item[] {
  const index = shown.findIndex((row) => row.id === keptId);
  const kept = shown[index];
  if (!kept || fresh.some((row) => row.id === keptId)) return fresh;
  const above = new Set(shown.slice(0, index).map((row) => row.id));
  return fresh.toSpliced(fresh.findLastIndex((row) => above.has(row.id)) + 1, 0, kept);
}
