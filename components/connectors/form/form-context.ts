import { createContext, use } from "react";
import type { DraftProblem } from "@/lib/services/connectors/draft";
import type { Shape } from "@/lib/services/connectors/form-shape";
import type { Path } from "../editor/document-value";

export type FieldProps<Kind extends Shape["kind"] = Shape["kind"]> = {
  shape: Shape & { kind: Kind };
  path: Path;
  label: string;
  value: unknown;
  /** Undefined leaves the part out of the document. */
  onChange(value: unknown): void;
  onRemove?(): void;
  /** For a part with parts of its own: whether they are behind a fold, and how that starts. */
  fold?: "open" | "shut";
};

type Form = { problems: DraftProblem[]; risks: DraftProblem[]; readOnly: boolean };

export const FormContext = createContext<Form>({ problems: [], risks: [], readOnly: true });

export function within(found: DraftProblem[], path: Path): DraftProblem[] {
  return found.filter((problem) => path.every((part, index) => problem.path?.[index] === part));
}

export function exactlyAt(found: DraftProblem[], path: Path): DraftProblem[] {
  return within(found, path).filter((problem) => problem.path?.length === path.length);
}

/** For a field that shows all of its part. */
export function useProblem(path: Path): string | undefined {
  return within(use(FormContext).problems, path)[0]?.message;
}

export function fieldId(path: Path): string {
  return `field-${path.map(encodeURIComponent).join("/")}`;
}

/** Or else the nearest part around it that is showing. */
export function focusField(path: Path): void {
  const field = document.getElementById(fieldId(path));
  if (!field && path.length > 0) focusField(path.slice(0, -1));
  field?.scrollIntoView({ block: "center" });
  field?.focus({ preventScroll: true });
}
