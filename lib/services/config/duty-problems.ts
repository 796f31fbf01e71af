import { Duties, dutiesWithin } from "@/lib/after-sales/duties";
import { DUTIES, Duty } from "@/lib/after-sales/operations";
import { parseConnector } from "@/lib/connectors/document/connector-document";
import type { FiledDocument, FileProblem } from "./file";
import { type ConfigDocument, labelOf } from "./kinds";

/** Judges the duties as they would stand, so a connector's file cannot drop what its published duty needs either. */
export function* dutyProblems(
  filed: Map<string, FiledDocument>,
  published: Map<string, ConfigDocument>,
): Generator<FileProblem> {
  const bodyOf = (label: string) => (filed.get(label) ?? published.get(label))?.body;
  const duties = Duties.safeParse(bodyOf("duties")).data ?? {};
  const dutiesFile = filed.get("duties");

  for (const duty of Duty.options) {
    const name = duties[duty];
    if (!name) continue;
    const label = labelOf({ kind: "connector", name });
    const body = bodyOf(label);
    if (!body && dutiesFile) yield dutiesFile.locate({ path: [duty], message: `There is no ${label}` });

    const config = parseConnector(body).data;
    if (!config || dutiesWithin(config).includes(duty)) continue;
    const lacking = DUTIES[duty].needs.filter(
      (operation) => !Object.hasOwn(config.mapping.operations, operation),
    );
    const message = `The duty “${duty}” needs ${lacking.join(" and ")}, which ${name} lacks`;
    const problem =
      dutiesFile?.locate({ path: [duty], message }) ??
      filed.get(label)?.locate({ path: ["mapping", "operations"], message });
    if (problem) yield problem;
  }
}
