"use client";

import { useQuery } from "@tanstack/react-query";
import { countsQuery } from "../live/queries";
import { Periods } from "../periods/periods";
import { Statements } from "../statements/statements";
import { withParams } from "../ui/address";
import { Badge } from "../ui/badge";
import { classes } from "../ui/classes";
import { ScreenHeader } from "../ui/screen-header";
import { Tabs } from "../ui/tabs";
import { useHydrated } from "../ui/use-hydrated";
import { useView } from "../ui/use-view";
import { Outcomes } from "./outcomes";
import { StuckRuns } from "./stuck-runs";
import { Tasks } from "./tasks";

const OUTCOMES = { tab: undefined, label: "Unknown outcomes", count: "outcomes", View: Outcomes } as const;

const VIEWS = [
  OUTCOMES,
  { tab: "runs", label: "Stuck runs", count: "stuck", View: StuckRuns },
  { tab: "tasks", label: "Tasks", count: "tasks", View: Tasks },
  { tab: "statements", label: "Statements", count: null, View: Statements },
  { tab: "periods", label: "Periods", count: null, View: Periods },
] as const;

export function DeskScreen() {
  const { params } = useView();
  const counts = useQuery(countsQuery).data;
  const hydrated = useHydrated();
  const shown = VIEWS.find(({ tab }) => tab === params.tab) ?? OUTCOMES;
  const tabs = VIEWS.map(({ tab, label, count }) => ({
    label,
    href: withParams("/reconciliation", { tab }),
    current: tab === shown.tab,
    badge: hydrated && count && counts && counts[count] > 0 && <Badge tone="doubt">{counts[count]}</Badge>,
  }));

  return (
    <div className={classes("flex flex-col", shown === OUTCOMES && "lg:h-view")}>
      {/* Where there is no room for both, an open outcome takes the list's place. */}
      <div
        className={classes(
          "print:hidden",
          shown === OUTCOMES && params.id && "max-lg:sr-only max-lg:[&_nav]:hidden",
        )}
      >
        <ScreenHeader title="Did the money move?">
          <Tabs label="Kind of work" tabs={tabs} />
        </ScreenHeader>
      </div>
      <shown.View key={params.after} />
    </div>
  );
}
