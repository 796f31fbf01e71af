"use client";

import { Unplug } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTransition } from "react";
import { loseAResponse } from "@/app/(console)/workflows/actions";
import { useAnswer } from "../live/use-answer";
import { DeliberateButton } from "../ui/deliberate-button";
import { Problem } from "../ui/field";

/** For a demo install only. */
export function DemoStrip() {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2 border-b bg-canvas px-4 py-2.5 md:px-5">
      <p className="text-muted">
        <span className="font-medium text-ink">See it pay once.</span> The sandbox shop pays a refund, then
        cuts the line before it answers.
      </p>
      <LoseResponseButton />
    </div>
  );
}

/** It opens the timeline of the run that it starts. */
function LoseResponseButton() {
  const router = useRouter();
  const [opening, startOpening] = useTransition();
  const { send, busy, problem } = useAnswer(loseAResponse, ({ runId }) =>
    startOpening(() => router.push(`/runs/${runId}`)),
  );

  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
      <DeliberateButton size="small" busy={busy || opening} onPress={() => send(undefined)}>
        <Unplug />
        Lose a response in mid-refund
      </DeliberateButton>
      <Problem>{problem}</Problem>
    </div>
  );
}
