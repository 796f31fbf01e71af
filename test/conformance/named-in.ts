import { TEMPLATES } from "@/lib/after-sales/templates";
import { PROTOCOLS } from "@/lib/connectors/document/protocol";

export const MUST_CONFORM = [
  ...Object.keys(PROTOCOLS),
  ...TEMPLATES.map(({ document }) => document.template),
];

/** The protocols and templates that a title names, as "The REST shop template" does `rest-shop`. */
export function namedIn(title: string): string[] {
  const words = (text: string) => ` ${text.toLowerCase().replace(/[^a-z\d]+/g, " ")} `;
  return MUST_CONFORM.filter((name) => words(title).includes(words(name)));
}
