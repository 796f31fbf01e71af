import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { SetupError } from "@/lib/platform/setup-error";

/** This code runs from cli/ or, bundled, from dist/. Both lie just under the root. */
export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const PRISMA_DIR = join(ROOT, "prisma");

/** True under `npm run dev`, which runs the TypeScript as it stands. */
export const FROM_SOURCE = import.meta.url.endsWith(".ts");

export function entryOf(name: "web" | "worker" | "sandbox"): string {
  return join(ROOT, FROM_SOURCE ? `cli/processes/${name}.ts` : `dist/${name}.js`);
}

/** Follows the link to the current build, so that a later build changes nothing under a running console. */
export function builtWebServer(): string {
  const server = join(ROOT, "dist/web/server.js");
  if (!existsSync(server))
    throw new SetupError("The console has not been built, so run `npm run build` first.");
  return realpathSync(server);
}
