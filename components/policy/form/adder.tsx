import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "../../ui/button";
import { Choice } from "./blanks";

type Props = { label: string; prompt: string; options: Record<string, string>; onAdd(value: string): void };

/** Choosing adds nothing by itself, because arrow keys choose each option that they pass. */
export function Adder({ label, prompt, options, onAdd }: Props) {
  const [chosen, setChosen] = useState("");
  const value = Object.hasOwn(options, chosen) ? chosen : "";
  return (
    <>
      <Choice label={prompt} prompt={prompt} value={value} options={options} onChoose={setChosen} />{" "}
      <Button
        size="small"
        className="h-9 align-middle md:h-7.5"
        aria-disabled={!value || undefined}
        onClick={() => value && onAdd(value)}
      >
        <Plus />
        {label}
      </Button>
    </>
  );
}
