import { type Document, isAlias, isMap, isScalar, isSeq, parseDocument, visit } from "yaml";
import { writeYaml } from "@/lib/platform/structured-text";
import { isFields } from "./document-value";

/** The text that reads as `before`, made to read as `after`. What is the same keeps its comments and its style. */
export function rewrite(text: string, before: unknown, after: unknown): string {
  const document: Document = parseDocument(text);
  // A change to a part that is shared would show in every place that shares it.
  if (document.errors.length > 0 || hasAliases(document)) return writeYaml(after);
  document.contents = patch(document, document.contents, before, after) as Document["contents"];
  return document.toString({ lineWidth: 0 });
}

function hasAliases(document: Document): boolean {
  let found = false;
  visit(document, (_, node) => {
    found ||= isAlias(node);
  });
  return found;
}

function patch(document: Document, node: unknown, before: unknown, after: unknown): unknown {
  if (before === after) return node;
  if (isMap(node) && isFields(before) && isFields(after) && node.items.length > 0) {
    node.items = node.items.filter(({ key }) => Object.hasOwn(after, String(key)));
    for (const [name, value] of Object.entries(after)) {
      const pair = node.items.find(({ key }) => String(key) === name);
      if (pair) pair.value = patch(document, pair.value, before[name], value);
      else node.add(document.createPair(name, value, { aliasDuplicateObjects: false }));
    }
    return node;
  }
  if (isSeq(node) && Array.isArray(before) && Array.isArray(after) && node.items.length > 0) {
    const { items } = node;
    node.items = after.map((item, index) => {
      const from = before.length === after.length ? index : before.indexOf(item);
      return patch(document, items[from], before[from], item);
    });
    return node;
  }
  const created = document.createNode(after, { aliasDuplicateObjects: false });
  if (isScalar(node)) Object.assign(created, { comment: node.comment, commentBefore: node.commentBefore });
  return created;
}
