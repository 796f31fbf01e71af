import type { Said } from "@/lib/after-sales/chat/messages";
import type { ChatMessage, ChatView } from "@/lib/services/chat/view";
import { Confirmation } from "./confirmation";
import { ItemPicker } from "./item-picker";
import { OrderPicker } from "./order-picker";
import { RefundTracker } from "./refund-tracker";

type Props = { message: ChatMessage; view: ChatView; busy: boolean; say(said: Said): void };

/** A picker goes once it is answered, since the next message says what was picked. Amounts stay. */
export function MessageCard({ message: { card, sequence }, view, busy, say }: Props) {
  const open = sequence === view.open_card;
  switch (card?.type) {
    case "orders":
      return open && <OrderPicker card={card} busy={busy} say={say} />;
    case "items":
      return open && <ItemPicker card={card} busy={busy} say={say} />;
    case "confirm":
      return <Confirmation card={card} proposal={open ? sequence : null} busy={busy} say={say} />;
    case "tracker": {
      const tracker = view.trackers[card.run_id];
      return tracker && <RefundTracker tracker={tracker} />;
    }
    case undefined:
      return null;
  }
}
