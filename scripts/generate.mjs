import { installPackages } from "./install-packages.mjs";
import { ensure } from "./stage.mjs";
import { prismaClient } from "./stages.mjs";

await installPackages();
await ensure(prismaClient);
