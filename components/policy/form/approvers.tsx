import { Fragment } from "react";
import type { PolicyView } from "@/lib/services/policy/view";
import { Adder } from "./adder";
import { AmountBlank, type Editing, RemoveButton, Sentence } from "./blanks";
import { pathOf } from "./typed";

type Props = Editing & { approvers: PolicyView["approvers"] };

export function Approvers({ draft, approvers }: Props) {
  const limited = draft.typed.approver_limits;
  const names = new Map(approvers.map(({ email, name }) => [email.toLowerCase(), name]));
  const others = [...names].filter(([email]) => !limited[email]);
  return (
    <>
      {Object.entries(limited).map(([email, limits]) => (
        <PersonRow key={email} draft={draft} email={email} name={names.get(email)} limits={limits} />
      ))}
      {others.length > 0 && (
        <Sentence draft={draft} help="A lead or admin who has no limits here may approve any amount.">
          <Adder
            label="Give them limits"
            prompt="A person"
            options={Object.fromEntries(others.map(([email, name]) => [email, `${name} · ${email}`]))}
            onAdd={(email) => draft.edit((next) => Object.assign(next.approver_limits, { [email]: {} }))}
          />
        </Sentence>
      )}
    </>
  );
}

type PersonProps = Editing & { email: string; name: string | undefined; limits: Record<string, string> };

function PersonRow({ draft, email, name, limits }: PersonProps) {
  const currencies = Object.keys({ ...draft.typed.limits, ...limits });
  const at = (currency: string) => pathOf("approver_limits", email, currency);
  const remove = () => draft.edit((next) => delete next.approver_limits[email]);
  return (
    <Sentence
      draft={draft}
      paths={[pathOf("approver_limits", email), ...currencies.map(at)]}
      help={
        name
          ? "They may approve nothing in a currency that is left empty."
          : "They approve nothing at present."
      }
      action={<RemoveButton label={`Remove the limits of ${name ?? email}`} onRemove={remove} />}
    >
      <p>
        <span className="font-medium">{name}</span> <span className="text-muted">{email}</span> may approve up
        to
      </p>
      {currencies.map((currency) => (
        <Fragment key={currency}>
          <AmountBlank
            draft={draft}
            currency={currency}
            path={at(currency)}
            label={`Limit of ${name ?? email} in ${currency}`}
            placeholder="nothing"
            value={limits[currency] ?? ""}
            onChange={(next, text) =>
              Object.assign(next.approver_limits, { [email]: { ...limits, [currency]: text } })
            }
          />
          {"\u2002 "}
        </Fragment>
      ))}
    </Sentence>
  );
}
