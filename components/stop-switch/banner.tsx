import { useQuery } from "@tanstack/react-query";
import { OctagonPause } from "lucide-react";
import { explain, release } from "@/app/(console)/policy/actions";
import type { SwitchView } from "@/lib/services/stop-switch/view";
import { useDialogAction } from "../connectors/use-dialog-action";
import { counted } from "../ui/counted";
import { FormDialog } from "../ui/form-dialog";
import { TextLink } from "../ui/link";
import { ReasonField } from "../ui/reason-field";
import { Ago } from "../ui/time";
import { heldQuery, switchQuery } from "./queries";

type Stop = NonNullable<SwitchView["stop"]>;

const IN_BANNER = { size: "small", className: "h-7" } as const;

/** Above every screen, for every role, for as long as money is stopped. */
export function StopBanner() {
  const { data: view } = useQuery(switchQuery);
  // A dialog that was opened about one stop does not carry over to the next.
  return view?.stop ? <Stopped key={view.stop.at} stop={view.stop} may={view.may} /> : null;
}

function Stopped({ stop, may }: { stop: Stop; may: SwitchView["may"] }) {
  const held = useQuery(heldQuery).data?.held;
  const count = held !== undefined && `${counted(held, "run")} held`;
  return (
    <section
      aria-label="Stop switch"
      data-banner
      className="flex items-center gap-x-2.5 gap-y-1.5 border-b bg-bad-soft px-4 max-md:flex-wrap max-md:py-2 md:h-10 md:px-5 print:hidden"
    >
      <p role="alert" className="flex shrink-0 items-center gap-2 font-semibold text-bad">
        <OctagonPause />
        All money is stopped
      </p>
      <p
        title={stop.reason ?? undefined}
        className="wrap-anywhere mr-auto min-w-0 max-md:basis-full md:truncate"
      >
        {count && <>{may.inspect ? <TextLink href="/policy?tab=switch">{count}</TextLink> : count} · </>}
        Stopped by {stop.by}, <Ago at={stop.at} />
        {stop.reason && <bdi> · “{stop.reason}”</bdi>}
      </p>
      {may.stop && !stop.reason && <ExplainDialog stop={stop} />}
      {may.release && <ReleaseDialog stop={stop} held={held} />}
    </section>
  );
}

function ExplainDialog({ stop }: { stop: Stop }) {
  const { send, dialog } = useDialogAction(explain);
  return (
    <FormDialog
      {...dialog}
      trigger="Say why"
      triggerProps={IN_BANNER}
      title="Say why money is stopped"
      description="Everyone on the staff sees this until it is released."
      submit="Save"
      onSubmit={(field) => send({ stoppedAt: stop.at, reason: field("reason") })}
    >
      <ReasonField label="Why" />
    </FormDialog>
  );
}

function ReleaseDialog({ stop, held }: { stop: Stop; held: number | undefined }) {
  const { send, dialog } = useDialogAction(release);
  const goOn = held ? `${counted(held, "held run")} will go on at once. ` : "";
  return (
    <FormDialog
      {...dialog}
      trigger="Release"
      triggerProps={IN_BANNER}
      title="Release all money?"
      description={`${goOn}Each order is read again before it is paid. Cancel first any run that must not be.`}
      submit="Release money"
      onSubmit={(field) => send({ stoppedAt: stop.at, reason: field("reason") })}
    >
      {stop.reason && (
        <p className="wrap-anywhere">
          It was stopped because: <bdi>“{stop.reason}”</bdi>
        </p>
      )}
      <ReasonField label="Why it is safe now" />
    </FormDialog>
  );
}
