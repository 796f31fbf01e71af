import { z } from "zod";
import { openEmbeddedDatabase } from "@/cli/embedded/database";

const database = await openEmbeddedDatabase(z.string().parse(process.argv[2]));
process.once("disconnect", () => process.exit());
process.send?.(database.url);
