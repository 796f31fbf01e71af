import { readMigrations } from "@/lib/platform/db/migrate";
import { diffSchema } from "./schema-diff";

const missing = await diffSchema("prisma", await readMigrations("prisma"));
if (missing) {
  console.error(
    `The migrations lack this part of the schema. Add it with: npm run db:migration -- NAME\n\n${missing}`,
  );
  process.exitCode = 1;
} else {
  console.log("The migrations match the schema.");
}
