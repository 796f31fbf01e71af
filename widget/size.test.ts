import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, it } from "vitest";
import { WIDGET_BUNDLES } from "./build.mjs";

/** The frame's page is a few lines of HTML. */
const PAGE_BYTES = 1000;

it("weighs at most 3 KB gzipped in the shop's page, and 50 KB once it is opened", async () => {
  const { outputFiles } = await build({ ...WIDGET_BUNDLES, write: false });
  const sizes = outputFiles.map(({ path, contents }) => [path.split("/").at(-1), gzipSync(contents).length]);
  const { "widget.js": loader, ...frame } = Object.fromEntries(sizes);

  expect(loader).toBeLessThanOrEqual(3000);
  expect(Object.keys(frame).sort()).toEqual(["widget-frame.css", "widget-frame.js"]);
  expect(PAGE_BYTES + frame["widget-frame.js"] + frame["widget-frame.css"]).toBeLessThanOrEqual(50_000);
});
