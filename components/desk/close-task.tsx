import { Check } from "lucide-react";
import { type SubmitEvent, useState } from "react";
import { closeWithNote } from "@/app/(console)/actions";
import { useAction } from "../live/use-action";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { DeliberateButton } from "../ui/deliberate-button";
import { Problem } from "../ui/field";
import { ReasonField } from "../ui/reason-field";

export function CloseTask({ taskId, closed }: { taskId: string; closed: boolean }) {
  const [mode, setMode] = useState<"reading" | "writing" | "cancelled">("reading");
  const { send, busy, problem } = useAction(closeWithNote);

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    if (!busy) send({ taskId, note: String(new FormData(event.currentTarget).get("reason")) });
  }

  if (closed) {
    return (
      <>
        <Badge tone="good" icon={Check}>
          Closed
        </Badge>
        <Problem className="w-full">{problem}</Problem>
      </>
    );
  }
  if (mode !== "writing") {
    return (
      <DeliberateButton autoFocus={mode === "cancelled"} onPress={() => setMode("writing")}>
        Close with a note
      </DeliberateButton>
    );
  }
  return (
    <form onSubmit={submit} className="w-full">
      <ReasonField label="What was done" autoFocus />
      <div className="mt-2.5 flex flex-wrap items-center justify-end gap-2">
        <Problem className="mr-auto">{problem}</Problem>
        <DeliberateButton variant="quiet" onPress={() => setMode("cancelled")}>
          Go back
        </DeliberateButton>
        <Button type="submit" variant="primary" aria-disabled={busy || undefined}>
          Close the task
        </Button>
      </div>
    </form>
  );
}
