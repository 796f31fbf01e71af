import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { SetupError } from "@/lib/platform/setup-error";
import type { ConfigFile } from "@/lib/services/config/file";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or directory",
  EACCES: "permission is denied",
  EISDIR: "it is a directory",
  ENOTDIR: "a file is in the way",
  EEXIST: "a file is in the way",
};

/** Does something to a path, and turns the system's refusal into a sentence. */
export function touching<Value>(path: string, done: "read" | "written", work: () => Value): Value {
  try {
    return work();
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (!code) throw cause;
    throw new SetupError(`${path} cannot be ${done}: ${CAUSES[code] ?? code}.`, { cause });
  }
}

export function readFile(path: string): ConfigFile {
  return { path, bytes: touching(path, "read", () => readFileSync(path)) };
}

/** Hidden names are passed over: they are git's, an editor's or a CI system's. */
export function filesUnder(directory: string): string[] {
  const names = touching(directory, "read", () => readdirSync(directory));
  return names
    .filter((name) => !name.startsWith("."))
    .sort()
    .map((name) => join(directory, name))
    .flatMap((path) => {
      if (isDirectory(path)) return filesUnder(path);
      return /\.(ya?ml|json)$/i.test(path) ? [path] : [];
    });
}

function isDirectory(path: string): boolean {
  return touching(path, "read", () => statSync(path).isDirectory());
}

/** Each named file, and each YAML or JSON file under a named directory, once. */
export function gatherFiles(paths: string[]): ConfigFile[] {
  const found = paths.flatMap((path) => {
    const files = isDirectory(path) ? filesUnder(path) : [path];
    if (files.length === 0) throw new SetupError(`${path} holds no .yaml, .yml or .json file.`);
    return files;
  });
  const identify = (path: string) => {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}/${ino}`;
  };
  return [...new Map(found.map((path) => [identify(path), path])).values()].map(readFile);
}
