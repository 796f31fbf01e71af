import { useState } from "react";
import { type Address, type PaymentMethod, STORE_CREDIT } from "@/lib/after-sales/account";
import type { ActionName } from "@/lib/after-sales/actions/names";
import { ACTION_WORDING } from "@/lib/after-sales/wording/actions";
import { CHOICES } from "@/lib/after-sales/wording/choices";
import type { CustomerOrder, CustomerOrders } from "@/lib/services/conversations/orders";
import { Textarea, Tick } from "../../ui/field";
import { Labelled } from "../../ui/labelled";
import { Choose, type Option, TextField } from "./controls";
import { ItemFields } from "./item-fields";

type Props = { conversationId: string; action: ActionName; shop: CustomerOrders; order?: CustomerOrder };

const ORIGINAL: Option = ["", "The original payment"];
const asOption = ({ id, label }: PaymentMethod): Option => [id, label];

/** The fields that `readRequest` reads for an action. */
export function ActionFields({ conversationId, action, shop, order }: Props) {
  if (!order) return <AddressFields address={shop.account?.default_address} />;
  const methods = shop.account?.payment_methods.filter(({ id }) => id !== STORE_CREDIT) ?? [];
  switch (action) {
    case "refund":
      return <RefundFields order={order} givesStoreCredit={shop.givesStoreCredit} />;
    case "cancel":
      return (
        <Choose name="reason" label="Reason" options={Object.entries(ACTION_WORDING.en.cancelReasons)} />
      );
    case "return": {
      const giftCards = methods.filter(({ balance }) => balance !== undefined).map(asOption);
      const credit: Option[] = shop.givesStoreCredit ? [[STORE_CREDIT, "Store credit"]] : [];
      return (
        <>
          <ItemFields order={order} />
          <ReasonField />
          <Choose name="method" label="Refund to" options={[ORIGINAL, ...giftCards, ...credit]} />
        </>
      );
    }
    case "exchange":
    case "change_items":
      return (
        <>
          <ItemFields order={order} swapsIn={conversationId} />
          <Choose
            name="method"
            label="Settle a difference with"
            options={[ORIGINAL, ...methods.map(asOption)]}
          />
        </>
      );
    case "change_address":
    case "change_default_address":
      return <AddressFields address={order.address} />;
    case "change_payment":
      return <Choose name="method" label="Pay with" options={[["", "Choose"], ...methods.map(asOption)]} />;
    case "note":
      return (
        <Labelled id="action-text" label="Note" help="It is kept on the order. The customer is not told.">
          {(control) => <Textarea {...control} name="text" rows={3} maxLength={2000} required />}
        </Labelled>
      );
  }
}

function ReasonField() {
  return (
    <Choose name="reason" label="Reason" defaultValue="other" options={Object.entries(CHOICES.en.reasons)} />
  );
}

const SCOPES: Option[] = [
  ["items", "Some items"],
  ["all", "All that is left"],
  ["shipping", "Shipping only"],
  ["goodwill", "A goodwill amount"],
];

function RefundFields({ order, givesStoreCredit }: { order: CustomerOrder; givesStoreCredit: boolean }) {
  const [scope, setScope] = useState("items");
  return (
    <>
      <Choose
        name="scope"
        label="What to refund"
        options={SCOPES}
        value={scope}
        onChange={({ target }) => setScope(target.value)}
      />
      {scope === "items" && <ItemFields order={order} />}
      {scope === "goodwill" && (
        <TextField name="amount" label={`Amount in ${order.currency}`} inputMode="decimal" />
      )}
      <ReasonField />
      {givesStoreCredit && <Tick name="credit">Pay it as store credit</Tick>}
    </>
  );
}

const ADDRESS_PARTS: { name: keyof Address; label: string; required?: true; className?: string }[] = [
  { name: "line1", label: "Street and number", required: true, className: "col-span-2" },
  { name: "line2", label: "Flat, suite or floor", className: "col-span-2" },
  { name: "city", label: "Town or city", required: true },
  { name: "region", label: "State or province" },
  { name: "postal_code", label: "Postal code" },
  { name: "country", label: "Country", required: true },
];

function AddressFields({ address }: { address: Address | null | undefined }) {
  return (
    <div className="grid grid-cols-2 gap-3">
      {ADDRESS_PARTS.map((part) => (
        <TextField key={part.name} {...part} maxLength={200} defaultValue={address?.[part.name]} />
      ))}
    </div>
  );
}
