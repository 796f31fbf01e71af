import { execFileSync } from "node:child_process";

const env = { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" };
execFileSync("node_modules/.bin/prisma", ["generate", "--no-hints"], { env, stdio: "inherit" });
