import { expect, it } from "vitest";
import { isExcluded } from "./exclusions";

const excludes = (name: string, title: string) => isExcluded({ excluded_items: [{ name }] }, { title });

it.each([
  ["Gift cards", "Gift Card, 50"],
  ["Watches", "Smart Watch"],
  ["Mattresses", "Foam Mattress"],
  ["Toothbrushes", "Electric Toothbrush"],
  ["Batteries", "AA Battery"],
  ["Hoodies", "Zip Hoodie"],
  ["Box", "Gift Boxes"],
  ["Mens underwear", "Men’s Underwear"],
  ["Levi", "Levi's 501"],
  ["内衣", "纯棉内衣"],
])("excludes by the name %s the title %s", (name, title) => {
  expect(excludes(name, title)).toBe(true);
});

it.each([
  ["Wine", "Win a Prize"],
  ["Parts", "Party Hat"],
  ["Bras", "Brass Lamp"],
  ["🎁", "Men's Shirt, S"],
])("does not exclude by the name %s the title %s", (name, title) => {
  expect(excludes(name, title)).toBe(false);
});
