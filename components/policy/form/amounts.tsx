import { Locale } from "@/lib/after-sales/wording";
import { LANGUAGES, PHRASES } from "@/lib/services/policy/sentences";
import { Textarea } from "../../ui/field";
import { Choice, type Editing, Figure, flagged, Sentence } from "./blanks";
import { pathOf } from "./typed";

export function Amounts({ draft }: Editing) {
  const { typed, edit } = draft;
  return (
    <>
      <Sentence draft={draft}>
        Shipping is refunded{" "}
        <Choice
          label="Shipping is refunded"
          value={typed.refund_shipping}
          options={PHRASES.refund_shipping}
          onChoose={(when) => edit((next) => Object.assign(next, { refund_shipping: when }))}
        />
      </Sentence>
      <Sentence draft={draft} paths={["restocking_fee_percent"]}>
        A restocking fee of{" "}
        <Figure draft={draft} name="restocking_fee_percent" label="Restocking fee in percent" />% is kept,
        unless the shop is at fault.
      </Sentence>
      <Sentence draft={draft}>
        A return is refunded{" "}
        <Choice
          label="A return is refunded"
          value={typed.refund_returns}
          options={PHRASES.refund_returns}
          onChoose={(when) => edit((next) => Object.assign(next, { refund_returns: when }))}
        />
      </Sentence>
      {Locale.options.map((locale) => (
        <Instructions key={locale} draft={draft} locale={locale} />
      ))}
    </>
  );
}

function Instructions({ draft, locale }: Editing & { locale: Locale }) {
  const path = pathOf("return_instructions", locale);
  const label = `How to send goods back, in ${LANGUAGES[locale]}`;
  return (
    <Sentence draft={draft} paths={[path]}>
      {label}:
      <Textarea
        aria-label={label}
        placeholder="Left empty, built-in words are used"
        rows={1}
        className="field-sizing-content mb-1.5 max-h-60 px-2 py-1"
        value={draft.typed.return_instructions[locale]}
        onChange={({ target }) =>
          draft.edit((next) => Object.assign(next.return_instructions, { [locale]: target.value }))
        }
        {...flagged(draft, path)}
      />
    </Sentence>
  );
}
