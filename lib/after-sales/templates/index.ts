import { EMAIL } from "./email";
import { FULL_REST_SHOP } from "./rest-changes";
import { REST_SHOP } from "./rest-shop";
import { SHOPIFY } from "./shopify";
import { SLACK } from "./slack";
import { STRIPE } from "./stripe";
import type { Template } from "./template";
import { VENDURE } from "./vendure";
import { WECOM } from "./wecom";
import { ZENDESK } from "./zendesk";

/** In the gallery's order. */
export const TEMPLATES: Template[] = [
  SHOPIFY,
  VENDURE,
  REST_SHOP,
  FULL_REST_SHOP,
  STRIPE,
  ZENDESK,
  EMAIL,
  SLACK,
  WECOM,
];

export function templateCalled(id: string | undefined): Template | undefined {
  return TEMPLATES.find(({ document }) => document.template === id);
}
