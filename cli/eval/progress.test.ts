import { expect, it } from "vitest";
import { withProgress } from "./progress";

it("counts the cases on a terminal, and leaves its line empty", async () => {
  const drawn = [];
  const terminal = { isTTY: true, write: (text) => drawn.push(text.replace("\r\x1b[2K", "")) };
  expect(await withProgress([1, 2], (number) => number * 2, terminal)).toEqual([2, 4]);
  expect(drawn).toEqual([`${"░".repeat(30)} 0/2`, `${"█".repeat(15)}${"░".repeat(15)} 1/2`, ""]);
});

it("keeps the cases' order when a later one ends first", async () => {
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  const slow = (one) => released.then(() => `slow ${one}`);
  const quick = (one) => {
    if (one === 3) release();
    return `quick ${one}`;
  };
  expect(await withProgress([1, 2, 3], [slow, quick])).toEqual(["slow 1", "quick 2", "quick 3"]);
});
