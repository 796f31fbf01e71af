import { REST_SHOP } from "./rest-shop";
import type { Template } from "./template";

/** In the gallery's order. */
export const TEMPLATES: Template[] = [REST_SHOP];

export function templateCalled(id: string | undefined): Template | undefined {
  return TEMPLATES.find(({ document }) => document.template === id);
}
