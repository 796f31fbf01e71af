import { Plus } from "lucide-react";
import { Reason } from "@/lib/after-sales/refund/reason";
import { WORDING } from "@/lib/after-sales/wording";
import { PHRASES } from "@/lib/services/policy/sentences";
import { Button } from "../../ui/button";
import { Textarea, Tick } from "../../ui/field";
import { Blank, Choice, type Editing, Figure, flagged, RemoveButton, Sentence } from "./blanks";
import { pathOf, type Typed } from "./typed";

export function Eligibility({ draft }: Editing) {
  const { typed, edit } = draft;
  return (
    <>
      <Sentence draft={draft} paths={["return_window_days"]}>
        Customers may ask up to{" "}
        <Figure draft={draft} name="return_window_days" label="Return window in days" /> days after delivery.
      </Sentence>

      <div className="py-1.5">
        {Reason.options.map((reason) => (
          <ReasonRow key={reason} draft={draft} reason={reason} />
        ))}
      </div>

      {typed.excluded_items.map((item, row) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row has no identity but its place, and no state of its own
        <ExcludedRow key={row} draft={draft} item={item} row={row} />
      ))}
      <Sentence draft={draft} paths={["excluded_items"]}>
        <Button
          size="small"
          className="h-9 align-middle md:h-7.5"
          onClick={() => edit((next) => next.excluded_items.push({ name: "", product_ids: "" }))}
        >
          <Plus />
          Exclude an item
        </Button>
      </Sentence>
      <Sentence draft={draft}>
        An excluded item that is said to be faulty{" "}
        <Choice
          label="An excluded item that is faulty"
          value={typed.excluded_when_faulty}
          options={PHRASES.excluded_when_faulty}
          onChoose={(rule) => edit((next) => Object.assign(next, { excluded_when_faulty: rule }))}
        />
      </Sentence>
    </>
  );
}

function ReasonRow({ draft: { typed, edit }, reason }: Editing & { reason: Reason }) {
  const name = WORDING.en.reasons[reason];
  return (
    <div className="flex flex-wrap items-center gap-x-3 px-3.5 py-1">
      <span className="w-full sm:w-60">The reason “{name}”</span>
      <span className="w-40">
        <Choice
          label={`The reason “${name}”`}
          value={typed.reasons[reason]}
          options={PHRASES.reasons}
          onChoose={(rule) => edit((next) => Object.assign(next.reasons, { [reason]: rule }))}
        />
      </span>
      <Tick
        aria-label={`“${name}” needs a photo`}
        checked={typed.photo_required[reason]}
        onChange={({ target }) =>
          edit((next) => Object.assign(next.photo_required, { [reason]: target.checked }))
        }
      >
        needs a photo
      </Tick>
    </div>
  );
}

type Excluded = Typed["excluded_items"][number];

function ExcludedRow({ draft, item, row }: Editing & { item: Excluded; row: number }) {
  const at = (name: keyof Excluded) => pathOf("excluded_items", row, name);
  const set = (next: Typed, change: Partial<Excluded>) =>
    next.excluded_items.splice(row, 1, { ...item, ...change });
  const remove = () => draft.edit((next) => next.excluded_items.splice(row, 1));
  return (
    <Sentence
      draft={draft}
      paths={[at("name"), at("product_ids")]}
      help="Without product ids, it is any item whose title has those words."
      action={<RemoveButton label={`Remove excluded item ${row + 1}`} onRemove={remove} />}
    >
      <Blank
        draft={draft}
        path={at("name")}
        label={`Excluded item ${row + 1}`}
        placeholder="Gift card"
        inputMode="text"
        className="w-52 text-left"
        value={item.name}
        onChange={(next, name) => set(next, { name })}
      />{" "}
      cannot be refunded.
      <Textarea
        aria-label={`Product ids of excluded item ${row + 1}`}
        placeholder="Product ids, one to a line (optional)"
        rows={1}
        spellCheck={false}
        className="field-sizing-content mb-1.5 max-h-40 px-2 py-1"
        value={item.product_ids}
        onChange={({ target }) => draft.edit((next) => set(next, { product_ids: target.value }))}
        {...flagged(draft, at("product_ids"))}
      />
    </Sentence>
  );
}
