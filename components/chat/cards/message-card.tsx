import type { Card, Picker } from "@/lib/after-sales/chat/messages";
import { runsOn } from "@/lib/after-sales/chat/open-cards";
import type { Tracker } from "@/lib/after-sales/chat/tracker";
import { AddressPicker } from "./address-picker";
import { Choices } from "./choices";
import { Confirmation } from "./confirmation";
import { ItemPicker } from "./item-picker";
import { MethodPicker } from "./method-picker";
import { NoteForm } from "./note-form";
import { OrderPicker } from "./order-picker";
import { OrderStatus } from "./order-status";
import type { Asking } from "./question";
import { Refunds } from "./refunds";
import { TrackerCard } from "./tracker";
import { VariantPicker } from "./variant-picker";

type Props = {
  card: Card | undefined;
  trackers: Record<string, Tracker>;
  /** Without it the card is only shown, and needs nothing of the widget. */
  asking?: Asking;
  /** A confirmation that closed without a click says so. */
  lapsed?: boolean;
};

/** A picker goes once it is answered, since the next message says what was picked. Amounts stay. */
export function MessageCard({ card, trackers, asking, lapsed }: Props) {
  if (!card) return null;
  if ("wishes" in card) return asking ? <OpenPicker card={card} asking={asking} /> : null;
  if (card.type === "confirm") return <Confirmation card={card} asking={asking} lapsed={lapsed} />;
  if (card.type === "status") return <OrderStatus card={card} />;
  return (
    <>
      {card.type === "refunds" && card.refunds.length > 0 && <Refunds card={card} />}
      {runsOn(card).map((id) => trackers[id] && <TrackerCard key={id} tracker={trackers[id]} />)}
    </>
  );
}

function OpenPicker({ card, asking }: { card: Picker; asking: Asking }) {
  switch (card.type) {
    case "choices":
      return <Choices card={card} asking={asking} />;
    case "orders":
      return <OrderPicker card={card} asking={asking} />;
    case "items":
      return <ItemPicker card={card} asking={asking} />;
    case "variants":
      return <VariantPicker card={card} asking={asking} />;
    case "address":
      return <AddressPicker card={card} asking={asking} />;
    case "methods":
      return <MethodPicker card={card} asking={asking} />;
    case "note":
      return <NoteForm card={card} asking={asking} />;
  }
}
