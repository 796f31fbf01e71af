import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import { findPostgres } from "@/scripts/find-programs.mjs";
import { ROOT } from "@/scripts/run-program.mjs";
import type { Cleanup } from "./cleanup";

/** Changes to a copy of one source file, each as the text that is there and what takes its place. */
export type Patch = { file: string; replacements: [string, string][] };

/** What every rig is made from. `sql` is applied to its database after the migrations. */
export type Kit = { postgresPrograms: string; worker: string; sandbox: string; sql?: string };

async function readPatched({ file, replacements }: Patch): Promise<string> {
  let source = await readFile(join(ROOT, file), "utf8");
  for (const [before, after] of replacements) {
    const parts = source.split(before);
    if (parts.length !== 2) throw new Error(`${file} no longer has exactly one: ${before}`);
    source = parts.join(after);
  }
  return source;
}

function substitute(file: string, contents: string): Plugin {
  return {
    name: "substitute",
    setup(bundler) {
      let isUsed = false;
      bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        if (path !== join(ROOT, file)) return undefined;
        isUsed = true;
        return { contents, loader: "ts" };
      });
      bundler.onEnd(() => ({ errors: isUsed ? [] : [{ text: `${file} is no longer part of the worker` }] }));
    },
  };
}

/** Bundles the worker and the shop outside the checkout, so that hundreds of starts are quick. */
export async function makeKit(cleanup: Cleanup, patch?: Patch): Promise<Kit> {
  const postgresPrograms = findPostgres();
  if (!postgresPrograms) throw new Error("The drills need PostgreSQL's server programs: install postgresql.");
  const patched = patch && (await readPatched(patch));
  const isSql = patch?.file.endsWith(".sql");

  const outdir = await mkdtemp(join(tmpdir(), "countersign-drill-kit-"));
  cleanup.add(() => rm(outdir, { recursive: true }));
  await build({
    absWorkingDir: ROOT,
    entryPoints: { worker: "e2e/drills/rig/worker-process.ts", sandbox: "cli/processes/sandbox.ts" },
    outdir,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    // What is loaded on first use, such as the model's SDK, is then not parsed at every start.
    splitting: true,
    platform: "node",
    target: "node26",
    format: "esm",
    external: ["pg-native"],
    banner: { js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' },
    plugins: patch && patched && !isSql ? [substitute(patch.file, patched)] : [],
  });
  return {
    postgresPrograms,
    worker: join(outdir, "worker.mjs"),
    sandbox: join(outdir, "sandbox.mjs"),
    sql: isSql ? patched : undefined,
  };
}
