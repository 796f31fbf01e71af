import { installPackages } from "./install-packages.mjs";
import { ensure } from "./stage.mjs";
import { command, prismaClient, web } from "./stages.mjs";

await installPackages();
for (const stage of [prismaClient, command, web]) await ensure(stage);
