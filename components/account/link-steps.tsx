import { UserRoundCheck } from "lucide-react";
import { useState } from "react";
import { abandon, begin, confirm } from "@/app/(console)/account/actions";
import type { AccountView } from "@/lib/services/alerts/accounts";
import { useAction } from "../live/use-action";
import { useAnswer } from "../live/use-answer";
import { Raw } from "../ui/copy";
import { DeliberateButton } from "../ui/deliberate-button";
import { Problem } from "../ui/field";
import { Notice } from "../ui/notice";
import { Section } from "../ui/section";

export function LinkSteps({ title, view }: { title: string; view: AccountView }) {
  return (
    <Section title={title}>
      <p className="text-muted">
        Link your {title} account to approve and reject with an alert’s buttons. A request that needs two
        people is always decided here.
      </p>
      <div aria-live="polite" className="mt-4 space-y-4">
        {view.claimant ? (
          <Confirmation claimant={view.claimant} />
        ) : (
          <Code title={title} lifeMinutes={view.codeLifeMinutes} />
        )}
      </div>
    </Section>
  );
}

function Code({ title, lifeMinutes }: { title: string; lifeMinutes: number }) {
  const [command, setCommand] = useState<string>();
  const { send, busy, problem } = useAnswer(begin, (result) => setCommand(result.command));
  return (
    <>
      {command && (
        <>
          <Raw label={`Send this in ${title}, in the channel that has the alerts`} value={command} />
          <p className="text-muted">
            Then come back here to confirm. The code works for {lifeMinutes} minutes. Give it to nobody.
          </p>
        </>
      )}
      <DeliberateButton
        variant={command ? "secondary" : "primary"}
        busy={busy}
        onPress={() => send(undefined)}
      >
        {command ? "Get a new code" : `Link ${title}`}
      </DeliberateButton>
      <Problem>{problem}</Problem>
    </>
  );
}

function Confirmation({ claimant: { account, name } }: { claimant: NonNullable<AccountView["claimant"]> }) {
  const confirming = useAction(confirm);
  const abandoning = useAction(abandon);
  return (
    <>
      <Notice tone="waiting" icon={UserRoundCheck} title={`Is ${name} (${account}) you?`}>
        <p>
          That account has sent your code. Link it only if you sent it yourself: it will approve refunds as
          you.
        </p>
      </Notice>
      <div className="flex flex-wrap gap-2">
        <DeliberateButton
          variant="primary"
          busy={confirming.busy}
          onPress={() => confirming.send({ account })}
        >
          Yes, link it
        </DeliberateButton>
        <DeliberateButton busy={abandoning.busy} onPress={() => abandoning.send(undefined)}>
          That is not me
        </DeliberateButton>
      </div>
      <Problem>{confirming.problem ?? abandoning.problem}</Problem>
    </>
  );
}
