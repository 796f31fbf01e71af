import { join } from "node:path";
import { build, context } from "esbuild";

const ROOT = join(import.meta.dirname, "..");

/** @satisfies {import("esbuild").BuildOptions} */
export const WIDGET_BUNDLES = {
  absWorkingDir: ROOT,
  entryPoints: { widget: "widget/loader.ts", "widget-frame": "widget/frame.tsx" },
  outdir: "public",
  bundle: true,
  minify: true,
  format: "iife",
  target: ["chrome111", "firefox115", "safari16.4"],
  charset: "utf8",
  // The chat is written as React, which alone would be more than the frame may weigh.
  alias: { react: "preact/compat", "react-dom": "preact/compat" },
  logLevel: "warning",
};

/**
 * Writes the loader, and the script and styles of the chat's frame, into public/.
 * @param {{ watch: boolean }} options
 */
export async function buildWidget({ watch }) {
  if (watch) await (await context(WIDGET_BUNDLES)).watch();
  else await build(WIDGET_BUNDLES);
}
