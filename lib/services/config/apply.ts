import { hashValue } from "@/lib/core/hash";
import { lockStream } from "@/lib/platform/audit";
import { addVersion } from "@/lib/platform/documents";
import { topics } from "@/lib/runtime/topics";
import type { App } from "../app";
import { dutyProblems } from "./duty-problems";
import { type ConfigFile, type FiledDocument, type FileProblem, readConfigFile } from "./file";
import { type ConfigDocument, KINDS, labelOf, readPublished } from "./kinds";

/** A document that differs from the published one, with the version that it gets. */
export type Change = { document: ConfigDocument; version: number; before?: ConfigDocument };

export type Application =
  | { kind: "refused"; problems: FileProblem[] }
  | { kind: "sound"; documents: FiledDocument[]; changes: Change[] };

function readAll(app: App, files: ConfigFile[]) {
  const filed = new Map<string, FiledDocument>();
  const problems: FileProblem[] = [];
  for (const file of files) {
    const { document, problems: unread } = readConfigFile(file);
    problems.push(...unread);
    if (!document) continue;
    const label = labelOf(document);
    const twin = filed.get(label);
    if (twin)
      problems.push(document.locate({ path: ["kind"], message: `${twin.file} also holds the ${label}` }));
    else filed.set(label, document);
    problems.push(...KINDS[document.kind].problems(app, document.body).map(document.locate));
  }
  return { filed, problems };
}

/** Publishes every file that differs from its document, or else none. It removes nothing, and switches nothing on. */
export async function applyConfig(
  app: App,
  workspaceId: string,
  files: ConfigFile[],
  { by, dryRun = false }: { by: string; dryRun?: boolean },
): Promise<Application> {
  const { filed, problems } = readAll(app, files);
  const application = await app.workspace(workspaceId).$transaction(async (tx): Promise<Application> => {
    // Every publisher takes this lock, so what is judged here is what gets replaced.
    await lockStream(tx, { workspaceId, streamId: workspaceId });
    const published = await readPublished(tx);
    // A file that could not be read may hold the very connector that a duty names.
    if (filed.size === files.length) problems.push(...dutyProblems(filed, published));
    if (problems.length > 0)
      return {
        kind: "refused",
        problems: problems.toSorted((a, b) => a.file.localeCompare(b.file) || a.line - b.line),
      };

    const changes = [...filed].flatMap(([label, document]): Change[] => {
      const before = published.get(label);
      if (before && hashValue(before.body) === hashValue(document.body)) return [];
      return [{ document, before, version: (before?.version ?? 0) + 1 }];
    });
    for (const { document, version } of dryRun ? [] : changes) {
      const { kind, name, body } = document;
      await addVersion(tx, { workspaceId, kind, name, version, body, by });
    }
    return { kind: "sound", documents: [...filed.values()], changes };
  });
  if (application.kind === "sound" && !dryRun) app.notifier.soon([topics.connectors(workspaceId)]);
  return application;
}
