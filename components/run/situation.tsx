import { ShieldAlert } from "lucide-react";
import type { RunStatus } from "@/lib/core/run-status";
import type { RunDetail } from "@/lib/services/runs/detail";
import { withParams } from "../ui/address";
import { Raw } from "../ui/copy";
import { Disclosure } from "../ui/disclosure";
import { TextLink } from "../ui/link";
import { Notice } from "../ui/notice";
import { RECOVERED, RUN_STATUS } from "../ui/status";
import { AnswerForm } from "./answer-form";

const CAUSE_TITLES: Partial<Record<RunStatus, string>> = {
  DECLINED: "Why it was declined",
  FAILED: "Why it failed",
  CANCELLED: "Why it was cancelled",
  RETRY_WAIT: "It will be tried again",
  RECONCILING: "Did it go through? The provider is being asked",
  NEEDS_HUMAN: "Why it needs a person",
};

/** Whatever is out of the ordinary about a run, in plain words. */
export function Situation({ run }: { run: RunDetail }) {
  const { tone, icon } = RUN_STATUS[run.status];
  const moneyInDoubt = run.effects.some((effect) => effect.money && effect.status === "UNKNOWN");
  const recovered = run.effects.find((effect) => effect.recovered);

  return (
    <>
      {run.chain.brokenAt !== null && (
        <Notice tone="bad" icon={ShieldAlert} title="This run’s record has been altered">
          <p>
            Its events stop matching their hashes at event {run.chain.brokenAt}. Do not rely on the timeline
            from there on.
          </p>
        </Notice>
      )}
      {run.cause && (
        <Notice tone={tone} icon={icon} title={CAUSE_TITLES[run.status] ?? "What went wrong"}>
          <p className="whitespace-pre-wrap">{run.cause.text}</p>
          {moneyInDoubt && (
            <p>
              The money may have moved, so it stays reserved. Check with the provider before paying it any
              other way.
            </p>
          )}
          <Disclosure label="Error details">
            <Raw label="Failure" value={run.cause.failure} />
          </Disclosure>
        </Notice>
      )}
      {run.status === "WAITING_APPROVAL" && (
        <Notice tone={tone} icon={icon} title="Nothing is paid until it is approved">
          {run.approvalId && (
            <TextLink href={withParams("/approvals", { id: run.approvalId })}>Open the request</TextLink>
          )}
        </Notice>
      )}
      {run.status === "WAITING_INPUT" && (
        <Notice tone={tone} icon={icon} title="The customer has been asked which order this is about">
          {run.interruptId && <AnswerForm runId={run.id} interruptId={run.interruptId} />}
        </Notice>
      )}
      {recovered && (
        <Notice tone={RECOVERED.tone} icon={RECOVERED.icon} title="Recovered from a lost response">
          <p>
            No clear answer came when the {recovered.money ? "refund" : "message"} was sent.{" "}
            {recovered.sends === 1
              ? "The provider turned out to have it, so it was not sent again."
              : `It was sent ${recovered.sends} times under one key, by which the provider knows a repeat.`}
          </p>
        </Notice>
      )}
    </>
  );
}
