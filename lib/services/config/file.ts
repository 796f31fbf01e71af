import { z } from "zod";
import { Name } from "@/lib/core/identifier";
import { type Problem, problemsOf } from "@/lib/core/problem";
import { type LineProblem, readStructuredBytes, writeYaml } from "@/lib/platform/structured-text";
import { type ConfigDocument, KINDS, Kind } from "./kinds";

// A file is its document's own fields, after `kind` and `name`. So it means the same wherever it is put.

export type ConfigFile = { path: string; bytes: Uint8Array };

export type FileProblem = LineProblem & { file: string };

export type FiledDocument = ConfigDocument & { file: string; locate(problem: Problem): FileProblem };

const Heading = z
  .object(
    {
      kind: z.enum(Kind.options, { error: `Must be one of ${Kind.options.join(", ")}` }),
      name: Name.optional(),
    },
    { error: "Must be a document that starts with its kind, such as “kind: connector”" },
  )
  .superRefine(({ kind, name }, context) => {
    const complain = (message: string) => context.addIssue({ code: "custom", path: ["name"], message });
    if (KINDS[kind].only && name) complain(`There is one ${kind} document, so it takes no name`);
    if (!KINDS[kind].only && !name) complain("Is missing");
  });

export function readConfigFile({ path: file, bytes }: ConfigFile): {
  document?: FiledDocument;
  problems: FileProblem[];
} {
  const text = readStructuredBytes(bytes);
  if (text.kind === "unreadable") return { problems: text.problems.map((problem) => ({ ...problem, file })) };
  const locate = (problem: Problem) => ({ ...text.locate(problem), file });
  const heading = Heading.safeParse(text.value);
  if (heading.error) return { problems: problemsOf(heading.error).map(locate) };

  const { kind, name = KINDS[kind].only ?? "" } = heading.data;
  const body = Object.fromEntries(
    Object.entries(text.value as object).filter(([field]) => !(field in Heading.shape)),
  );
  return { document: { kind, name, body, file, locate }, problems: [] };
}

export function configText({ kind, name, body }: ConfigDocument, format: "yaml" | "json" = "yaml"): string {
  const fields = KINDS[kind].only ? { kind, ...body } : { kind, name, ...body };
  return format === "json" ? `${JSON.stringify(fields, null, 2)}\n` : writeYaml(fields);
}

/** Within an export. */
export function configPath({ kind, name }: ConfigDocument): string {
  return KINDS[kind].only ? `${kind}.yaml` : `${kind}s/${name}.yaml`;
}

/** As compilers write it, which editors and CI logs turn into a link. */
export function describeProblem({ file, line, path = [], message }: FileProblem): string {
  return `${file}:${line}: ${path.length > 0 ? `${z.core.toDotPath(path)}: ` : ""}${message}`;
}
