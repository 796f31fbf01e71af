import { type Duties, dutiesWithin } from "@/lib/after-sales/duties";
import { type Connection, openConnection, startFrom, templatesFor } from "./connections";
import { examineDuty } from "./duty-step";
import { type Finding, leavesNothingToDo, stepOf } from "./finding";

const SHOP_FIRST: Finding = {
  state: "later",
  text: "Most shops pay their own refunds, so connect yours first.",
};

/** A shop takes this duty as it is switched on, so the admin has not chosen yet and is shown who else could. */
function otherPayers(connections: Connection[], shop: Connection): Omit<Finding, "state"> {
  const connected = connections.filter(
    (one) => one !== shop && dutiesWithin(one.config).includes("payments"),
  );
  const providers = templatesFor("payments").filter((one) => !templatesFor("orders").includes(one));
  return {
    text: `${shop.title} pays its own refunds. A payment provider can pay them instead.`,
    next: connected.length > 0 ? connected.map(openConnection) : providers.map(startFrom),
  };
}

export function payerStep(connections: Connection[], duties: Duties) {
  if (duties.orders === undefined && duties.payments === undefined) return stepOf([SHOP_FIRST]);
  const payer = examineDuty(connections, duties, "payments");
  const shop = connections.find(({ name }) => name === duties.orders && name === duties.payments);
  if (!shop || !leavesNothingToDo(payer.state)) return stepOf([payer]);
  return stepOf([{ ...otherPayers(connections, shop), state: payer.state }]);
}
