import { ArrowLeft } from "lucide-react";
import { toast } from "sonner";
import { publish } from "@/app/(console)/policy/actions";
import type { PolicyDocument } from "@/lib/after-sales/policy/document";
import { loosenings } from "@/lib/after-sales/policy/loosenings";
import type { PolicyView } from "@/lib/services/policy/view";
import { useAnswer } from "../live/use-answer";
import { Button } from "../ui/button";
import { DeliberateButton } from "../ui/deliberate-button";
import { Problem } from "../ui/field";
import { goToView, ViewLink } from "../ui/link";
import { Section } from "../ui/section";
import { BacktestPanel } from "./backtest/backtest-panel";
import { Changes, Loosened } from "./changes";
import { Bar } from "./draft-bar";
import { Overtaken } from "./overtaken";
import type { PolicyDraft } from "./use-policy-draft";

type Props = { view: PolicyView; draft: PolicyDraft; document: PolicyDocument };

/** The only way to Publish, so that it is never pressed without the changes and their price on the screen. */
export function Review({ view, draft, document }: Props) {
  const { send, busy, problem } = useAnswer(publish, (published) => {
    if (published.outcome === "published") toast(`Version ${published.version} is in force.`);
    goToView(published.outcome === "proposed" ? "/policy?tab=proposal" : "/policy");
    draft.discard();
  });
  const loosened = loosenings(draft.base.document, document);
  const takesTwo = loosened.length > 0 && view.takesTwo;

  return (
    <>
      <div className="max-w-5xl space-y-7 p-4 md:p-5">
        <Overtaken view={view} draft={draft} />
        <Section title="What your draft changes" aside={`From version ${draft.base.version}`}>
          <div className="space-y-3">
            <Changes changes={draft.changes} className="rounded-lg border px-3.5 py-3" />
            <Loosened loosenings={loosened}>
              {view.takesTwo
                ? "So it takes two: another lead or admin must confirm it."
                : "Nobody else could confirm it, so you publish it alone, and the record will say so."}
            </Loosened>
          </div>
        </Section>
        {!draft.isOvertaken && <BacktestPanel draft={document} eager />}
      </div>
      <Bar>
        <Problem className="basis-full text-right">{problem}</Problem>
        <Button asChild variant="quiet" className="mr-auto -ml-2">
          <ViewLink href="/policy">
            <ArrowLeft />
            Back to the form
          </ViewLink>
        </Button>
        <DeliberateButton
          variant="primary"
          busy={busy || draft.isOvertaken}
          onPress={() => send({ document, replaces: draft.base.version })}
        >
          {takesTwo ? "Ask a second person" : `Publish version ${view.version + 1}`}
        </DeliberateButton>
      </Bar>
    </>
  );
}
