import { type Checked, checkConnector } from "@/lib/connectors/document/check";
import type { ConnectorConfig } from "@/lib/connectors/document/connector-document";
import type { Problem } from "@/lib/core/problem";
import { contractOf } from "./operations";

/** All that is wrong with a connector's document: in itself, and for the business that will call it. */
export function checkShopConnector(body: unknown): Checked {
  const checked = checkConnector(body);
  return checked.config
    ? { ...checked, problems: [...checked.problems, ...contractProblems(checked.config)] }
    : checked;
}

function* contractProblems({ mapping }: ConnectorConfig): Generator<Problem> {
  for (const [name, operation] of Object.entries(mapping.operations)) {
    const contract = contractOf(name);
    if (!contract) continue;
    const at = (message: string, ...field: string[]) => ({
      path: ["mapping", "operations", name, ...field],
      message,
    });
    if (operation.kind !== contract.kind) yield at(`Must be ${contract.kind}`, "kind");
    if (
      operation.kind === "action" &&
      contract.kind === "action" &&
      contract.risk === "money" &&
      operation.risk !== "money"
    )
      yield at("Must be money", "risk");

    const declared = Object.keys(operation.input.properties);
    for (const argument of declared.filter((each) => !contract.offers.includes(each)))
      yield at(`${name} is given only ${contract.offers.join(", ")}`, "input", "properties", argument);
    for (const argument of contract.needs?.filter((each) => !declared.includes(each)) ?? [])
      yield at(`Must take ${argument}`, "input", "properties");
  }
}
