import { Plus, X } from "lucide-react";
import { use, useState } from "react";
import { Button } from "../../ui/button";
import { Input } from "../../ui/field";
import { isComposing } from "../../ui/keyboard";
import { FormContext } from "./form-context";

export function AddButton({ label, onAdd }: { label: string; onAdd(): void }) {
  if (use(FormContext).readOnly) return null;
  return (
    <Button
      variant="quiet"
      aria-label={`Add: ${label}`}
      className="h-7 gap-1 border border-line-strong border-dashed px-2 font-normal text-xs md:h-7"
      onClick={onAdd}
    >
      <Plus className="size-3.5" />
      {label}
    </Button>
  );
}

export function RemoveButton({ label, onRemove }: { label: string; onRemove?(): void }) {
  if (use(FormContext).readOnly || !onRemove) return null;
  return (
    <Button variant="quiet" size="icon" aria-label={`Remove ${label}`} onClick={onRemove}>
      <X className="size-3.5" />
    </Button>
  );
}

/** Adds to a part whose entries have names of the admin's choosing. */
export function AddByName({ to, taken, onAdd }: { to: string; taken: string[]; onAdd(name: string): void }) {
  const [typed, setTyped] = useState("");
  if (use(FormContext).readOnly) return null;
  const name = typed.trim();
  const isFree = name !== "" && !taken.includes(name);

  function add() {
    if (!isFree) return;
    onAdd(name);
    setTyped("");
  }

  return (
    <div className="flex max-w-xs gap-2">
      <Input
        aria-label={`Name to add to ${to}`}
        placeholder="Name of a new one"
        autoComplete="off"
        spellCheck={false}
        className="h-8 md:h-8"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={({ key, nativeEvent }) => key === "Enter" && !isComposing(nativeEvent) && add()}
      />
      <Button size="small" aria-label={`Add to ${to}`} disabled={!isFree} onClick={add}>
        Add
      </Button>
    </div>
  );
}
