import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { SetupError } from "@/lib/platform/setup-error";
import { readFile, touching } from "../commands/files";

const MOST_FAULTS = 3;

/** One line of a file, and where it is, as "FILE:LINE". */
export type CaseLine = { place: string; value: unknown };

/** A case without one goes by its place. */
export const CaseId = z.union([z.string(), z.number()]).nullish();

function filesAt(path: string): string[] {
  if (!touching(path, "read", () => statSync(path).isDirectory())) return [path];
  const names = touching(path, "read", () => readdirSync(path, { recursive: true, encoding: "utf8" }));
  const files = names.filter((name) => /\.jsonl$/i.test(name)).sort();
  if (files.length === 0) throw new SetupError(`${path} holds no .jsonl file.`);
  return files.map((name) => join(path, name));
}

function textOf(path: string): string {
  const { bytes } = readFile(path);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new SetupError(`${path} is not UTF-8 text: save it as UTF-8.`, { cause });
  }
}

function linesOf(path: string): CaseLine[] {
  const lines = textOf(path)
    .split(/\r\n?|\n/)
    .flatMap((line, index) => {
      if (line.trim() === "") return [];
      const place = `${path}:${index + 1}`;
      try {
        return [{ place, value: JSON.parse(line) }];
      } catch (cause) {
        throw new SetupError(`${place} is not JSON: each line must hold one whole object.`, { cause });
      }
    });
  if (lines.length === 0) throw new SetupError(`${path} holds no cases.`);
  return lines;
}

/** The lines of each named file, and of each .jsonl file under a named directory, once. */
export function readCaseLines(paths: string[]): CaseLine[] {
  const files = new Map(paths.flatMap(filesAt).map((file) => [resolve(file), file]));
  return [...files.values()].flatMap(linesOf);
}

export function parseCase<Case>(schema: z.ZodType<Case>, { place, value }: CaseLine): Case {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues
    .slice(0, MOST_FAULTS)
    .map(({ path, message }) => [path.join("."), message].filter(Boolean).join(": "));
  throw new SetupError(`${place} is not a valid case: ${faults.join("; ")}.`);
}
