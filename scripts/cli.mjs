import { spawnSync } from "node:child_process";
import { installPackages } from "./install-packages.mjs";
import { COMMAND, launch, TYPED_IN } from "./launch.mjs";
import { ensure, isFresh } from "./stage.mjs";
import { command, prismaClient, web } from "./stages.mjs";

const args = process.argv.slice(2);
const [name] = args;
const servesConsole =
  (name === "start" || name === "web") && !args.some((arg) => /^(-h|--help|--check)$/.test(arg));

await installPackages();
await ensure(prismaClient);
await ensure(command);

if (servesConsole && !isFresh(web)) {
  if (name === "start") {
    // Nobody should wait for the slowest stage only to hear that the port is taken.
    const check = spawnSync(process.execPath, [COMMAND, ...args, "--check"], {
      cwd: TYPED_IN,
      stdio: "inherit",
    });
    if (check.status !== 0) process.exit(1);
  }
  await ensure(web);
}

await launch(args);
