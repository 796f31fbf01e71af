import { handOff, move } from "@/app/(console)/conversations/actions";
import type { ConversationDetail } from "@/lib/services/conversations/detail";
import type { Move } from "@/lib/services/conversations/handle";
import { useAction } from "../live/use-action";
import { DeliberateButton } from "../ui/deliberate-button";
import { Problem } from "../ui/field";
import { Ago } from "../ui/time";
import { AssignMenu } from "./assign-menu";
import { handoffReason } from "./words";

/** Who has the conversation, and the ways to change that. */
export function HandlingBar({ conversation }: { conversation: ConversationDetail }) {
  const { id, you, holder, assignee, waitingSince } = conversation;
  const { send, busy, problem } = useAction((wanted: Move | "ticket") =>
    wanted === "ticket" ? handOff({ id }) : move({ id, ...wanted }),
  );
  const heldBy = holder === "person" ? assignee : null;
  const button = (label: string, wanted: Move | "ticket", variant?: "primary") => (
    <DeliberateButton size="small" variant={variant} busy={busy} onPress={() => send(wanted)}>
      {label}
    </DeliberateButton>
  );

  return (
    <div className="shrink-0 space-y-2 border-b px-4 py-2.5 md:px-5">
      {waitingSince && conversation.handoffReason && (
        <p className="text-waiting">
          {handoffReason(conversation.handoffReason)} · <Ago at={waitingSince} />
        </p>
      )}
      <div className="flex flex-wrap items-center gap-2">
        {heldBy?.id !== you &&
          button(
            "Take over",
            { move: "take_over", from: heldBy?.id ?? null },
            heldBy ? undefined : "primary",
          )}
        {(holder === "person" || holder === "waiting") && button("Hand back", { move: "hand_back" })}
        {holder !== "closed" && button("Close", { move: "close" })}
        {conversation.offersTickets && button("Open a ticket", "ticket")}
        <AssignMenu conversation={conversation} onAssign={(to) => send({ move: "assign", to })} />
      </div>
      <Problem>{problem}</Problem>
    </div>
  );
}
