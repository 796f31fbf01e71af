import { useId } from "react";
import { type Choices, PERIODS } from "@/lib/after-sales/backtest/choices";
import type { Params } from "../../ui/address";
import { Label, Select, Tick } from "../../ui/field";
import { useView } from "../../ui/use-view";

type Props = { choices: Choices; hasImported: boolean };

export function ChoiceFields({ choices, hasImported }: Props) {
  const { replace } = useView();
  const choose = (choice: Params) => replace({ ...choice, backtest: undefined });
  const id = useId();
  return (
    <>
      <div>
        <Label htmlFor={`${id}-period`}>Period</Label>
        <Select
          id={`${id}-period`}
          value={choices.days}
          onChange={({ target }) => choose({ period: target.value })}
        >
          {PERIODS.map((days) => (
            <option key={days} value={days}>
              Last {days} days
            </option>
          ))}
        </Select>
      </div>
      <div>
        <Label htmlFor={`${id}-against`}>Compare with</Label>
        <Select
          id={`${id}-against`}
          value={choices.against}
          onChange={({ target }) => choose({ against: target.value })}
        >
          <option value="published">The published policy</option>
          <option value="history">What happened</option>
        </Select>
      </div>
      {hasImported && (
        <div className="md:pb-1.5">
          <Tick
            checked={choices.withImported}
            onChange={({ target }) => choose({ imported: target.checked ? undefined : "no" })}
          >
            With imported refunds
          </Tick>
        </div>
      )}
    </>
  );
}
