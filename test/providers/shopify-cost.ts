import { getNamedType, isLeafType, valueFromASTUntyped } from "graphql";
import { schema } from "./shopify-schema";

export const MOST_POINTS = 1000;

/**
 * A query's cost by Shopify's published rule: 1 for an object, 10 for a mutation, and for a connection 2 and
 * all the nodes that it may hold. The service itself charges large connections less.
 */
export function costOf(query, variables = {}): number {
  const named = (name: string) => query.definitions.find((each) => each.name?.value === name);

  function costOfAll({ selections }, parent): number {
    return selections.reduce((total, selection) => total + costOfOne(selection, parent), 0);
  }

  function isLeftOut({ directives = [] }): boolean {
    return directives.some(({ name, arguments: [condition] }) => {
      const holds = () => valueFromASTUntyped(condition.value, variables) === true;
      return (name.value === "skip" && holds()) || (name.value === "include" && !holds());
    });
  }

  function costOfOne(selection, parent): number {
    if (isLeftOut(selection)) return 0;
    if (selection.kind !== "Field") {
      const fragment = selection.kind === "FragmentSpread" ? named(selection.name.value) : selection;
      return costOfAll(fragment.selectionSet, schema.getType(fragment.typeCondition.name.value));
    }
    const type = getNamedType(parent.getFields()[selection.name.value].type);
    if (isLeafType(type) || type.name === "PageInfo") return 0;
    const inside = costOfAll(selection.selectionSet, type);
    if (parent === schema.getMutationType()) return 10 + inside;
    if (!type.name.endsWith("Connection")) return 1 + inside;
    const first = selection.arguments.find(({ name }) => name.value === "first");
    return 2 + valueFromASTUntyped(first.value, variables) * inside;
  }

  const operation = query.definitions.find(({ kind }) => kind === "OperationDefinition");
  return costOfAll(operation.selectionSet, schema.getRootType(operation.operation));
}
