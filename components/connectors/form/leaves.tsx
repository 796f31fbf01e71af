import { type ComponentProps, use, useState } from "react";
import { classes } from "../../ui/classes";
import { formatDuration } from "../../ui/duration";
import { Input, Select, Textarea, Tick } from "../../ui/field";
import { Labelled } from "../../ui/labelled";
import { PROTOCOL } from "../words";
import { RemoveButton } from "./buttons";
import { type FieldProps, FormContext, fieldId, useProblem } from "./form-context";
import { optionLabel } from "./labels";

const LANGUAGES = new Map([
  ["jsonata", "JSONata"],
  ["graphql", "GraphQL"],
  ["sql", "SQL"],
]);

type LeafProps = FieldProps & Pick<ComponentProps<typeof Labelled>, "note" | "className" | "children">;

function Leaf({ shape, path, label, onRemove, note, className, children }: LeafProps) {
  return (
    <Labelled
      id={fieldId(path)}
      label={label}
      note={note}
      help={shape.description}
      problem={useProblem(path)}
      action={<RemoveButton label={label} onRemove={onRemove} />}
      className={className}
    >
      {children}
    </Labelled>
  );
}

function asText(value: unknown): string {
  if (value === undefined || value === null) return "";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

export function TextField(props: FieldProps<"text">) {
  const { shape, value, onChange } = props;
  const { readOnly } = use(FormContext);
  const text = asText(value);
  const placeholder = asText(shape.fallback);
  const language = LANGUAGES.get(shape.format ?? "");
  // Settled once, or the field would be swapped as it is typed in.
  const [hasLines] = useState(shape.long || (text + placeholder).includes("\n"));
  const shared = {
    value: text,
    placeholder,
    readOnly,
    autoComplete: "off",
    spellCheck: false,
    onChange: ({ target }: { target: { value: string } }) =>
      onChange(target.value === "" && shape.fallback !== undefined ? undefined : target.value),
  };
  return (
    <Leaf {...props} note={language} className={classes(hasLines && "col-span-full")}>
      {(control) =>
        hasLines ? (
          <Textarea
            {...control}
            {...shared}
            rows={(text || placeholder).split("\n").length}
            className={classes("field-sizing-content max-h-96", language && "font-mono md:text-xs/5")}
          />
        ) : (
          <Input {...control} {...shared} />
        )
      }
    </Leaf>
  );
}

export function NumberField(props: FieldProps<"number">) {
  const { shape, path, value, onChange } = props;
  const { readOnly } = use(FormContext);
  // What is typed on the way to a number, such as "1.", would not survive being read as one.
  const [typed, setTyped] = useState<string>();
  const amount = value ?? shape.fallback;
  const isDuration = String(path.findLast((part) => typeof part === "string")).endsWith("_ms");
  const spelled = typeof amount === "number" && amount >= 1000 ? ` · ${formatDuration(amount)}` : "";

  function type(text: string) {
    setTyped(text);
    if (text.trim() === "") onChange(shape.fallback === undefined ? null : undefined);
    else onChange(Number.isFinite(Number(text)) ? Number(text) : text);
  }

  return (
    <Leaf {...props} note={isDuration && `ms${spelled}`}>
      {(control) => (
        <Input
          {...control}
          inputMode="numeric"
          autoComplete="off"
          readOnly={readOnly}
          className="tabular-nums"
          placeholder={shape.fallback === undefined ? undefined : `${shape.fallback} by default`}
          value={typed ?? asText(value)}
          onChange={({ target }) => type(target.value)}
          onBlur={() => setTyped(undefined)}
        />
      )}
    </Leaf>
  );
}

export function ChoiceField(props: FieldProps<"choice">) {
  const { shape, path, value, onChange } = props;
  const { readOnly } = use(FormContext);
  // Each protocol's schema knows only its own type.
  const options = path.join(".") === "protocol.type" ? Object.keys(PROTOCOL) : shape.options;
  const chosen = asText(value ?? shape.fallback);
  return (
    <Leaf {...props}>
      {(control) => (
        <Select
          {...control}
          disabled={readOnly}
          value={chosen}
          onChange={({ target }) => onChange(target.value)}
        >
          {!options.includes(chosen) && <option value={chosen}>{chosen || "Choose one"}</option>}
          {options.map((option) => (
            <option key={option} value={option}>
              {optionLabel(option)}
              {option === shape.fallback && " (default)"}
            </option>
          ))}
        </Select>
      )}
    </Leaf>
  );
}

export function BooleanField({ shape, path, label, value, onChange, onRemove }: FieldProps<"boolean">) {
  const { readOnly } = use(FormContext);
  const problem = useProblem(path);
  return (
    <div className="col-span-full flex items-start justify-between gap-2">
      <Tick
        id={fieldId(path)}
        disabled={readOnly}
        checked={(value ?? shape.fallback) === true}
        onChange={({ target }) => onChange(target.checked === shape.fallback ? undefined : target.checked)}
      >
        <span className="block font-medium">{label}</span>
        <span className={classes("text-xs", problem ? "text-bad" : "text-muted")}>
          {problem ?? shape.description}
        </span>
      </Tick>
      <RemoveButton label={label} onRemove={onRemove} />
    </div>
  );
}
