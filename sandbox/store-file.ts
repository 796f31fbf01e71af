import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { getSystemErrorMap } from "node:util";
import { z } from "zod";
import { FieldProblem, importStore } from "./import-store";
import type { Store } from "./store";
import { StoreFile } from "./store-file-schema";

/** Its message is one sentence for the person who gave the file. */
export class StoreFileError extends Error {}

export async function readStoreFile(path: string, now = Date.now()): Promise<Store> {
  const refuse = (problem: string, cause?: unknown) => {
    return new StoreFileError(`The store file ${path} ${problem.replace(/\s+/g, " ")}.`, { cause });
  };

  const bytes = await readFile(path).catch((error) => {
    throw refuse(`cannot be read: ${getSystemErrorMap().get(error.errno)?.[1] ?? error.message}`, error);
  });

  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (error) {
    throw refuse(error instanceof SyntaxError ? `is not JSON: ${error.message}` : "is not UTF-8 text", error);
  }

  try {
    const parsed = StoreFile.safeParse(json);
    if (!parsed.success) throw firstProblem(parsed.error);
    return { fileHash: createHash("sha256").update(bytes).digest("hex"), ...importStore(parsed.data, now) };
  } catch (error) {
    if (!(error instanceof FieldProblem)) throw error;
    throw refuse(`is wrong at ${z.core.toDotPath(error.path) || "its top level"}: ${error.message}`, error);
  }
}

function firstProblem({ issues: [issue], message }: z.ZodError): FieldProblem {
  return new FieldProblem(issue?.path ?? [], issue?.message.replace("Invalid input: ", "") ?? message);
}
