import { useId } from "react";
import { type Choices, PERIODS } from "@/lib/after-sales/backtest/choices";
import { Label, Select, Tick } from "../../ui/field";
import { useView } from "../../ui/use-view";

type Props = { choices: Choices; hasImported: boolean; disabled: boolean };

export function ChoiceFields({ choices, hasImported, disabled }: Props) {
  const { replace } = useView();
  const id = useId();
  return (
    <>
      <div>
        <Label htmlFor={`${id}-period`}>Period</Label>
        <Select
          id={`${id}-period`}
          value={choices.days}
          disabled={disabled}
          onChange={({ target }) => replace({ period: target.value })}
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
          disabled={disabled}
          onChange={({ target }) => replace({ against: target.value })}
        >
          <option value="published">The published policy</option>
          <option value="history">What happened</option>
        </Select>
      </div>
      {hasImported && (
        <div className="md:pb-1.5">
          <Tick
            checked={choices.withImported}
            disabled={disabled}
            onChange={({ target }) => replace({ imported: target.checked ? undefined : "no" })}
          >
            With imported refunds
          </Tick>
        </div>
      )}
    </>
  );
}
