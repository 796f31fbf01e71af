import { Send } from "lucide-react";
import { sendTest } from "@/app/(console)/set-up/actions";
import type { Checklist } from "@/lib/services/set-up/checklist";
import { useAction } from "../live/use-action";
import { DeliberateButton } from "../ui/deliberate-button";
import { Problem } from "../ui/field";
import { TextLink } from "../ui/link";
import { Findings } from "./step";

export function Mail({ step: { state, findings, run, test } }: { step: Checklist["steps"]["mail"] }) {
  const { send, busy, problem } = useAction(sendTest);
  return (
    <>
      <Findings findings={findings} />
      {test && (
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
          <DeliberateButton size="small" busy={busy || state === "underway"} onPress={() => send(test)}>
            <Send className="size-3.5 text-muted" />
            {run ? "Send another" : "Send a test message"}
          </DeliberateButton>
          {run && <TextLink href={`/runs/${run.id}`}>See the run</TextLink>}
        </div>
      )}
      <Problem>{problem}</Problem>
    </>
  );
}
