import { useQuery } from "@tanstack/react-query";
import { OctagonPause } from "lucide-react";
import { toast } from "sonner";
import { stop } from "@/app/(console)/policy/actions";
import { useAction } from "../live/use-action";
import { classes } from "../ui/classes";
import { DeliberateButton } from "../ui/deliberate-button";
import { switchQuery } from "./queries";

/** One press and no question: a stop made by mistake loses nothing, and a slow one can. */
export function StopButton({ className }: { className?: string }) {
  const { data: view } = useQuery(switchQuery);
  const { send, busy } = useAction(async () => {
    const refusal = await stop().catch(() => ({ code: "internal" as const, message: "Try again." }));
    if (refusal) toast.error(`Money may not have been stopped. ${refusal.message}`, { duration: 30_000 });
    return refusal;
  });
  if (!view?.may.stop) return null;

  // It stays one button, so that the keyboard keeps its place.
  return (
    <DeliberateButton
      variant="quiet"
      size="small"
      title="Holds every refund until a lead releases them"
      busy={busy || view.stop !== null}
      onPress={() => send(undefined)}
      className={classes(view.stop && "text-bad hover:text-bad aria-disabled:opacity-100", className)}
    >
      <OctagonPause />
      {view.stop ? "Stopped" : "Stop all money"}
    </DeliberateButton>
  );
}
