import type { RefundFacts } from "@/lib/services/approvals/refund-facts";
import { workingOf } from "@/lib/services/approvals/working";
import { Amount } from "../ui/amount";
import { Section } from "../ui/section";

/** How code came from the items' prices to the amount. The rows add up to it. */
export function Working({ refund }: { refund: RefundFacts }) {
  const { quote, asStoreCredit } = refund;
  const cell = (amountMinor: number) => (
    <td className="pl-4 text-right">
      <Amount money={{ amountMinor, currency: quote.currency }} />
    </td>
  );

  return (
    <Section level="h3" title="How the amount is worked out">
      <table className="w-full [&_td]:py-1 [&_td]:align-top [&_th]:py-1 [&_th]:text-left [&_th]:align-top">
        <tbody className="[&_th]:wrap-anywhere [&>tr:last-child>*]:pb-2.5 [&_th]:font-normal">
          {workingOf(refund).map(({ label, amountMinor, isItem }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: two items can have one title, and rows never move
            <tr key={index} className={isItem ? undefined : "text-muted"}>
              <th scope="row">{label}</th>
              {cell(amountMinor)}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr className="border-t font-semibold *:pt-2.5!">
            <th scope="row" className="font-semibold">
              {asStoreCredit ? "Store credit" : "Refund"}
            </th>
            {cell(quote.amount)}
          </tr>
        </tfoot>
      </table>
    </Section>
  );
}
