import { Input, Tick } from "../../ui/field";
import type { Draft, Editing } from "./draft";

type Props = { editing: Editing; draft: Draft; onChange(draft: Draft): void };

export function ItemPicker({ editing, draft, onChange }: Props) {
  function choose(id: string, units: number) {
    const itemIds = [...draft.itemIds.filter((other) => other !== id), ...Array<string>(units).fill(id)];
    onChange({ ...draft, itemIds, shippingOnly: false });
  }

  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 flex min-h-6 items-center font-medium">What to refund</legend>
      <div className="-m-1 max-h-32 overflow-y-auto p-1 md:max-h-40">
        {editing.items.map(({ id, title, variant, quantity }) => {
          const units = draft.shippingOnly ? 0 : draft.itemIds.filter((one) => one === id).length;
          return (
            <div key={id} className="flex items-center justify-between gap-3">
              <Tick checked={units > 0} onChange={({ target }) => choose(id, target.checked ? quantity : 0)}>
                {title} {variant && <span className="text-muted">· {variant}</span>}
              </Tick>
              {quantity > 1 && (
                <span className="flex shrink-0 items-center gap-1.5 py-0.5 text-muted text-xs">
                  <Input
                    type="number"
                    min={0}
                    max={quantity}
                    aria-label={`Units of ${title} ${variant}`}
                    className="h-7! w-16! px-2! text-ink tabular-nums"
                    value={units || ""}
                    placeholder="0"
                    onChange={({ target }) => choose(id, within(target.valueAsNumber, quantity))}
                  />
                  of {quantity}
                </span>
              )}
            </div>
          );
        })}
        {editing.hasShipping && (
          <Tick
            checked={draft.shippingOnly}
            onChange={({ target }) => onChange({ ...draft, shippingOnly: target.checked })}
          >
            Shipping only
          </Tick>
        )}
      </div>
    </fieldset>
  );
}

function within(typed: number, most: number): number {
  return Math.min(Math.max(Math.trunc(typed) || 0, 0), most);
}
