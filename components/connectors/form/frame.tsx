import { ChevronRight, KeyRound } from "lucide-react";
import { type ReactNode, use, useState } from "react";
import { Badge } from "../../ui/badge";
import { classes } from "../../ui/classes";
import { counted } from "../../ui/counted";
import { RemoveButton } from "./buttons";
import { exactlyAt, type FieldProps, FormContext, fieldId, within } from "./form-context";
import { BLOCKS, summaryOf } from "./labels";

type Props = FieldProps & { children: ReactNode };

/** What goes around a part that has parts of its own. */
export function Frame(props: Props) {
  const { shape, path, fold } = props;
  const { problems, risks } = use(FormContext);
  const notes = (
    <>
      {shape.description && <p className="text-muted text-xs">{shape.description}</p>}
      {exactlyAt(problems, path).map(({ message }) => (
        <p key={message} className="text-bad text-xs">
          {message}
        </p>
      ))}
      {exactlyAt(risks, path).map(({ message }) => (
        <p key={message} className="rounded-md bg-waiting-soft px-3 py-2">
          {message}.
        </p>
      ))}
    </>
  );
  const Around = fold || path.length === 1 ? Fold : Inset;
  return (
    <Around {...props}>
      {notes}
      {props.children}
    </Around>
  );
}

function Inset({ shape, path, label, onRemove, children }: Props) {
  const isSecret = shape.kind === "group" && shape.isSecret;
  return (
    <fieldset id={fieldId(path)} tabIndex={-1} aria-label={label} className="col-span-full min-w-0">
      <div className="mb-1.5 flex min-h-6 items-center gap-1.5 font-medium">
        {isSecret && <KeyRound className="size-3.5 text-muted" />}
        <span className="mr-auto">{label}</span>
        <RemoveButton label={label} onRemove={onRemove} />
      </div>
      <div className={classes("space-y-2.5", shape.kind !== "record" && "border-l-2 pl-3")}>{children}</div>
    </fieldset>
  );
}

function Fold({ path, label, value, fold, onRemove, children }: Props) {
  const form = use(FormContext);
  const problems = within(form.problems, path).length;
  const [isOpen, setIsOpen] = useState(fold !== "shut" || problems > 0);
  // A new problem opens it. Mending the last must not shut it under the admin's hands.
  const [seen, setSeen] = useState(problems);
  if (problems !== seen) setSeen(problems);
  if (problems > seen && !isOpen) setIsOpen(true);
  const block = path.length === 1 ? BLOCKS.get(String(path[0])) : undefined;

  return (
    <fieldset
      aria-label={label}
      className={classes("col-span-full min-w-0 rounded-lg border", block && "mt-1")}
    >
      <div
        className={classes(
          "flex items-center rounded-lg pr-1.5",
          block && "bg-canvas",
          isOpen && "rounded-b-none border-b",
        )}
      >
        <button
          type="button"
          id={fieldId(path)}
          aria-expanded={isOpen}
          onClick={() => setIsOpen(!isOpen)}
          className={classes(
            "flex min-w-0 flex-1 items-center gap-2 rounded-lg px-2.5 text-left -outline-offset-2",
            block ? "h-11" : "h-9",
          )}
        >
          <ChevronRight
            className={classes("size-3.5 text-muted transition-transform", isOpen && "rotate-90")}
          />
          <span className={classes("max-w-[75%] shrink-0 truncate", block ? "font-semibold" : "font-medium")}>
            {label}
          </span>
          <span className="mr-auto truncate text-muted text-xs">{block ?? summaryOf(value)}</span>
          {within(form.risks, path).length > 0 && <Badge tone="waiting">Risk</Badge>}
          {problems > 0 && <Badge tone="bad">{counted(problems, "problem")}</Badge>}
        </button>
        <RemoveButton label={label} onRemove={onRemove} />
      </div>
      {isOpen && <div className="space-y-3 p-3 sm:p-3.5">{children}</div>}
    </fieldset>
  );
}
