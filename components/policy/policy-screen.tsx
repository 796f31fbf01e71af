"use client";

import { useQuery } from "@tanstack/react-query";
import type { PolicyView } from "@/lib/services/policy/view";
import { HeldRuns } from "../stop-switch/held-runs";
import { SwitchLog } from "../stop-switch/switch-log";
import { withParams } from "../ui/address";
import { Badge } from "../ui/badge";
import { ScreenHeader } from "../ui/screen-header";
import { LoadingState, Unloaded } from "../ui/states";
import { Tabs } from "../ui/tabs";
import { Ago } from "../ui/time";
import { useView } from "../ui/use-view";
import { History } from "./history";
import { Proposal } from "./proposal";
import { policyQuery } from "./queries";
import { Review } from "./review";
import { BacktestOfRulesInForce } from "./rules-in-force";
import { RulesView } from "./rules-view";
import { type PolicyDraft, usePolicyDraft } from "./use-policy-draft";

const TABS = [
  { tab: undefined, label: "Rules" },
  { tab: "proposal", label: "Proposal" },
  { tab: "backtest", label: "Backtest" },
  { tab: "history", label: "History" },
  { tab: "switch", label: "Stop switch" },
];

/** `draftKey` keeps one person's draft from the next who signs in on the same tab. */
export function PolicyScreen({ draftKey }: { draftKey: string }) {
  const query = useQuery(policyQuery);
  return query.data ? <Loaded view={query.data} draftKey={draftKey} /> : <Unloaded query={query} />;
}

function Loaded({ view, draftKey }: { view: PolicyView; draftKey: string }) {
  const draft = usePolicyDraft(draftKey, view);
  const { tab: asked } = useView().params;
  const current = TABS.find(({ tab }) => tab === asked)?.tab;
  const tabs = TABS.filter(({ tab }) => tab !== "proposal" || view.proposal || current === tab).map(
    ({ tab, label }) => ({
      label,
      href: withParams("/policy", { tab }),
      current: tab === current,
      badge: tab === "proposal" && view.proposal?.status === "OPEN" && <Badge tone="waiting">1</Badge>,
    }),
  );

  return (
    <div className="flex min-h-[calc(100dvh-5rem)] flex-col md:min-h-view">
      <ScreenHeader title="Policy">
        <Tabs label="Views of the policy" tabs={tabs} />
        <p className="text-muted text-xs sm:ml-auto">
          Version {view.version} · {view.publishedBy} · <Ago at={view.publishedAt} />
          {!view.mayEdit && " · Read only"}
        </p>
      </ScreenHeader>
      <Shown tab={asked} view={view} draft={draft} />
    </div>
  );
}

function Shown({ tab, view, draft }: { tab: string | undefined; view: PolicyView; draft: PolicyDraft }) {
  if (tab === "proposal") return <Proposal view={view} draft={draft} />;
  if (tab === "backtest") return <BacktestOfRulesInForce view={view} />;
  if (tab === "history") return <History view={view} draft={draft} />;
  if (tab === "switch")
    return (
      <>
        <HeldRuns />
        <SwitchLog />
      </>
    );
  if (tab === "review" && view.mayEdit) {
    if (!draft.isReady) return <LoadingState />;
    if (draft.document && draft.changes.length > 0)
      return <Review view={view} draft={draft} document={draft.document} />;
  }
  return <RulesView view={view} draft={draft} />;
}
