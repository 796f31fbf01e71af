import { data as isoCurrencies } from "currency-codes";
import { Adder } from "./adder";
import { AmountBlank, type Editing, Figure, RemoveButton, Sentence } from "./blanks";
import { pathOf, type Typed } from "./typed";

type Limits = Typed["limits"][string];

/** The same as having no limits for it, so adding a currency loosens nothing until a figure is typed. */
const NEW_LIMITS: Limits = { automatic: "0", two_people_above: "0", daily_cap: "" };

export function Automatic({ draft }: Editing) {
  const { limits } = draft.typed;
  const unused = isoCurrencies.filter(({ code }) => !limits[code]);
  return (
    <>
      {Object.entries(limits).map(([currency, typed]) => (
        <CurrencyRow key={currency} draft={draft} currency={currency} limits={typed} />
      ))}
      <Sentence draft={draft} help="A refund in any other currency takes two people, whatever its amount.">
        <Adder
          label="Add the currency"
          prompt="Another currency"
          options={Object.fromEntries(unused.map(({ code, currency }) => [code, `${code} · ${currency}`]))}
          onAdd={(currency) => draft.edit((next) => Object.assign(next.limits, { [currency]: NEW_LIMITS }))}
        />
      </Sentence>
      <Sentence draft={draft} paths={["allowance_days", "allowance_refunds"]}>
        A customer’s refunds add up over{" "}
        <Figure draft={draft} name="allowance_days" label="Days over which a customer’s refunds add up" />{" "}
        days. After{" "}
        <Figure
          draft={draft}
          name="allowance_refunds"
          label="Most refunds for one customer"
          placeholder="any"
        />{" "}
        refunds in that time, a person decides the next.
      </Sentence>
    </>
  );
}

function CurrencyRow({ draft, currency, limits }: Editing & { currency: string; limits: Limits }) {
  const at = (name: string) => pathOf("limits", currency, name);
  const blank = (name: keyof Limits, label: string, placeholder?: string) => (
    <AmountBlank
      draft={draft}
      currency={currency}
      path={at(name)}
      label={`${label} in ${currency}`}
      placeholder={placeholder}
      value={limits[name]}
      onChange={(next, text) => Object.assign(next.limits, { [currency]: { ...limits, [name]: text } })}
    />
  );
  const remove = () => draft.edit((next) => delete next.limits[currency]);
  return (
    <div className="py-1.5 *:py-0">
      <Sentence
        draft={draft}
        paths={[at("automatic")]}
        action={<RemoveButton label={`Remove ${currency}`} onRemove={remove} />}
      >
        A customer is refunded up to {blank("automatic", "Automatic limit")} without a person.
      </Sentence>
      <Sentence draft={draft} paths={[at("daily_cap")]}>
        Automatic refunds stop for the day at {blank("daily_cap", "Daily cap", "no cap")} in all.
      </Sentence>
      <Sentence draft={draft} paths={[at("two_people_above")]}>
        Above {blank("two_people_above", "Two people above")}, two people must approve.
      </Sentence>
    </div>
  );
}
