"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { AgreementPanel } from "../policy/backtest/agreement-panel";
import { Progress } from "../ui/link";
import { ScreenHeader } from "../ui/screen-header";
import { Section } from "../ui/section";
import { Unloaded } from "../ui/states";
import { Tabs } from "../ui/tabs";
import { useView } from "../ui/use-view";
import { Attention } from "./attention";
import { Endings } from "./endings";
import { Measures } from "./measures";
import { MoneyOut } from "./money-out";
import { overviewQuery } from "./queries";
import { RANGES } from "./words";

export function OverviewScreen() {
  const { params, addressWith } = useView();
  const query = useQuery({ ...overviewQuery(params), placeholderData: keepPreviousData });
  const overview = query.data;
  const tabs = Object.entries(RANGES).map(([range, label]) => ({
    label,
    href: addressWith({ range }),
    current: range === (params.range ?? overview?.range),
  }));

  return (
    <>
      <ScreenHeader title="Overview">
        <Tabs label="Range" tabs={tabs} />
        {overview && <p className="text-muted text-xs md:ml-auto">Days follow {overview.timeZone}</p>}
      </ScreenHeader>
      {query.isPlaceholderData && <Progress />}
      <div className="max-w-7xl space-y-7 px-4 py-5 md:px-5">
        <Attention />
        {overview ? (
          <>
            <MoneyOut overview={overview} />
            <Section title="How well it went">
              <Measures overview={overview} />
            </Section>
            <Endings overview={overview} />
            <AgreementPanel />
          </>
        ) : (
          <Unloaded query={query} />
        )}
      </div>
    </>
  );
}
