import { use, useState } from "react";
import { Disclosure } from "../../ui/disclosure";
import { Select, Textarea, Tick } from "../../ui/field";
import { Labelled } from "../../ui/labelled";
import { fieldsOf, withField } from "../editor/document-value";
import { AddByName, RemoveButton } from "./buttons";
import { exactlyAt, type FieldProps, FormContext, fieldId, within } from "./form-context";
import { Frame } from "./frame";

const TYPES = {
  string: "Text",
  integer: "Whole number",
  number: "Number",
  boolean: "Yes or no",
  array: "List",
  object: "Object",
};

/** An operation's JSON Schema: a row for each argument, and the whole of it one click down. */
export function ArgumentsField(props: FieldProps<"arguments">) {
  const { path, label, value, onChange } = props;
  const { problems, readOnly } = use(FormContext);
  const schema = fieldsOf(value);
  const properties = fieldsOf(schema.properties);
  const required: unknown[] = Array.isArray(schema.required) ? schema.required : [];
  const deeper = within(problems, path).filter((problem) => !exactlyAt(problems, path).includes(problem));

  function set(name: string, property: unknown, isRequired: boolean) {
    const others = required.filter((each) => each !== name);
    const kept = required.includes(name) ? required : [...required, name];
    const changed = {
      properties: withField(properties, name, property),
      required: isRequired ? kept : others,
    };
    onChange({ type: "object", ...schema, ...changed });
  }

  return (
    <Frame {...props}>
      {Object.entries(properties).map(([name, property]) => {
        const { type } = fieldsOf(property);
        const isRequired = required.includes(name);
        return (
          <fieldset
            key={name}
            aria-label={name}
            className="flex min-w-0 flex-wrap items-center gap-x-3 gap-y-1"
          >
            <code className="wrap-anywhere min-w-24 flex-1 text-xs">{name}</code>
            <Select
              id={fieldId([...path, "properties", name])}
              aria-label={`Type of ${name}`}
              disabled={readOnly}
              className="h-8 w-36 md:h-8"
              value={String(type)}
              onChange={({ target }) => set(name, { ...fieldsOf(property), type: target.value }, isRequired)}
            >
              {!Object.hasOwn(TYPES, String(type)) && <option value={String(type)}>Other</option>}
              {Object.entries(TYPES).map(([option, words]) => (
                <option key={option} value={option}>
                  {words}
                </option>
              ))}
            </Select>
            <Tick
              disabled={readOnly}
              checked={isRequired}
              onChange={({ target }) => set(name, property, target.checked)}
            >
              Required
            </Tick>
            <RemoveButton label={name} onRemove={() => set(name, undefined, false)} />
          </fieldset>
        );
      })}
      {deeper.map(({ field, path: at, message }) => (
        <p key={`${field} ${message}`} className="text-bad text-xs">
          {at?.at(-1)}: {message}
        </p>
      ))}
      <AddByName
        to={label}
        taken={Object.keys(properties)}
        onAdd={(name) => set(name, { type: "string" }, true)}
      />
      <Disclosure label="As JSON Schema">
        <SchemaText {...props} />
      </Disclosure>
    </Frame>
  );
}

function SchemaText({ path, value, onChange }: FieldProps) {
  const { readOnly } = use(FormContext);
  // Until it is JSON, the document cannot hold it.
  const [typed, setTyped] = useState<{ text: string; isJson: boolean }>();

  function type(text: string) {
    try {
      onChange(JSON.parse(text));
      setTyped({ text, isJson: true });
    } catch {
      setTyped({ text, isJson: false });
    }
  }

  const problem = typed?.isJson === false ? "This is not JSON yet, so the draft does not have it" : undefined;
  return (
    <Labelled id={`${fieldId(path)}-json`} label="JSON Schema" problem={problem}>
      {(control) => (
        <Textarea
          {...control}
          rows={10}
          readOnly={readOnly}
          spellCheck={false}
          className="font-mono md:text-xs/5"
          value={typed?.text ?? JSON.stringify(value, null, 2)}
          onChange={({ target }) => type(target.value)}
          onBlur={() => typed?.isJson && setTyped(undefined)}
        />
      )}
    </Labelled>
  );
}
