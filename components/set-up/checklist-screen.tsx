"use client";

import { useQuery } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import type { Checklist } from "@/lib/services/set-up/checklist";
import { Notice } from "../ui/notice";
import { ScreenHeader } from "../ui/screen-header";
import { Section } from "../ui/section";
import { ApiKey } from "./api-key";
import { FirstRefund } from "./first-refund";
import { Mail } from "./mail";
import { checklistQuery } from "./queries";
import { FindingLine, Findings, Step } from "./step";
import { Webhooks } from "./webhooks";

/** `first` comes as a prop, because the sidebar already holds this query and a hydration would be put off. */
export function ChecklistScreen({ first }: { first: Checklist }) {
  const { data = first } = useQuery(checklistQuery);
  const { steps, progress, finished, helpdesk, apiKeys } = data;
  return (
    <>
      <ScreenHeader title="Set-up">
        <div className="ml-auto flex items-center gap-3 text-muted text-xs tabular-nums">
          {progress.done} of {progress.of} steps
          <div aria-hidden className="h-1.5 w-24 overflow-hidden rounded-full bg-pressed">
            <div
              className="h-full bg-primary transition-[width]"
              style={{ width: `${(100 * progress.done) / progress.of}%` }}
            />
          </div>
        </div>
      </ScreenHeader>
      <div className="mx-auto max-w-3xl space-y-6 px-4 pt-5 pb-16 md:px-5 md:pt-7">
        {finished ? (
          <Notice tone="good" icon={CircleCheck} title="Countersign has made its first refund">
            <p>This list stays up to date. You can come back to it from the menu under your name.</p>
          </Notice>
        ) : (
          <p className="text-pretty text-muted">
            From here to your first refund. Each step is ticked off by itself, once Countersign has seen it
            work.
          </p>
        )}
        <Steps steps={steps} />
        <Section title="Helpdesk" aside="Optional">
          <p className="mb-3 text-pretty text-muted">
            A ticket can start a refund, and the outcome returns to it as a comment.
          </p>
          <FindingLine finding={helpdesk} />
        </Section>
        <ApiKey count={apiKeys} />
      </div>
    </>
  );
}

function Steps({ steps: { shop, payer, scopes, webhooks, mail, refund } }: Pick<Checklist, "steps">) {
  return (
    <ol aria-label="Steps" className="divide-y rounded-xl border shadow-xs">
      <Step
        number={1}
        title="Connect your shop"
        purpose="Every amount is worked out from the order as your shop has it."
        state={shop.state}
      >
        <Findings findings={shop.findings} />
      </Step>
      <Step
        number={2}
        title="Choose who pays refunds"
        purpose="The shop itself, or the payment provider behind it."
        state={payer.state}
      >
        <Findings findings={payer.findings} />
      </Step>
      <Step
        number={3}
        title="Verify scopes"
        purpose="A credential that may do too little fails in the middle of a refund."
        state={scopes.state}
        optional
      >
        <Findings findings={scopes.findings} />
      </Step>
      <Step
        number={4}
        title="Verify webhooks"
        purpose="They tell Countersign at once when a refund settles, or comes back."
        state={webhooks.state}
        optional
      >
        <Webhooks step={webhooks} />
      </Step>
      <Step
        number={5}
        title="Verify mail"
        purpose="So that customers and staff hear what has happened."
        state={mail.state}
        optional
      >
        <Mail step={mail} />
      </Step>
      <Step
        number={6}
        title="Make a first refund"
        purpose="A real refund of a real order. It moves real money."
        state={refund.state}
      >
        <FirstRefund step={refund} />
      </Step>
    </ol>
  );
}
