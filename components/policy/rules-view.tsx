import type { PolicyView } from "@/lib/services/policy/view";
import { ProposalNotice } from "../two-people/proposal-notice";
import { Button } from "../ui/button";
import { ViewLink } from "../ui/link";
import { AgreementPanel } from "./backtest/agreement-panel";
import { DraftBar } from "./draft-bar";
import { PolicyForm } from "./form/policy-form";
import { Overtaken } from "./overtaken";
import { PolicyText } from "./policy-text";
import { Told } from "./told";
import type { PolicyDraft } from "./use-policy-draft";

export function RulesView({ view, draft }: { view: PolicyView; draft: PolicyDraft }) {
  const { document, proposal, mayEdit } = view;
  return (
    <>
      <div className="grid max-w-7xl grid-cols-1 items-start gap-7 p-4 md:p-5 xl:grid-cols-[minmax(0,1fr)_20rem]">
        <div className="space-y-7">
          {proposal && (
            <ProposalNotice proposal={proposal} what="a change that loosens the policy">
              <Button asChild size="small" className="mt-1">
                <ViewLink href="/policy?tab=proposal">See the proposal</ViewLink>
              </Button>
            </ProposalNotice>
          )}
          {mayEdit && <Overtaken view={view} draft={draft} />}
          {/* In shadow mode it is what a lead comes for. Afterwards it is history. */}
          {document.shadow && <AgreementPanel />}
          {mayEdit ? (
            <PolicyForm draft={draft} approvers={view.approvers} />
          ) : (
            <PolicyText document={document} />
          )}
          {!document.shadow && <AgreementPanel />}
        </div>
        <div className="xl:sticky xl:top-5">
          <Told document={mayEdit ? draft.document : document} inForce={document} />
        </div>
      </div>
      {mayEdit && <DraftBar draft={draft} />}
    </>
  );
}
