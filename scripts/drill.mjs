import { installPackages } from "./install-packages.mjs";
import { providePostgres } from "./install-programs.mjs";
import { run } from "./run-program.mjs";
import { ensure } from "./stage.mjs";
import { prismaClient } from "./stages.mjs";

await installPackages();
await ensure(prismaClient);
await providePostgres();

const command = [process.execPath, "--import", "tsx", "e2e/drills/main.ts", ...process.argv.slice(2)];
process.exitCode = (await run(command, { output: "stdout" })) ? 0 : 1;
