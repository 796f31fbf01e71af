import { spawn } from "node:child_process";
import { join } from "node:path";
import { installPackages } from "./install-packages.mjs";
import { stopWithNpm, TYPED_IN } from "./launch.mjs";
import { ROOT } from "./run-program.mjs";
import { ensure } from "./stage.mjs";
import { prismaClient } from "./stages.mjs";

await installPackages();
await ensure(prismaClient);

const { buildWidget } = await import("../widget/build.mjs");
await buildWidget({ watch: true });

// Run from its source, the command serves `next dev` and restarts the worker when its code changes.
const source = ["--import", import.meta.resolve("tsx"), join(ROOT, "cli/main.ts")];
const product = spawn(process.execPath, [...source, "start", "--demo", ...process.argv.slice(2)], {
  cwd: TYPED_IN,
  env: { ...process.env, NODE_ENV: "development", TSX_TSCONFIG_PATH: join(ROOT, "tsconfig.json") },
  stdio: "inherit",
});
product.once("exit", (code) => process.exit(code ?? 1));
for (const signal of ["SIGTERM", "SIGINT"]) process.on(signal, () => product.kill());
stopWithNpm();
