import { z } from "zod";
import { checkShopConnector } from "@/lib/after-sales/check-operations";
import type { ConnectorConfig } from "@/lib/connectors/document/connector-document";
import { Name } from "@/lib/core/identifier";
import type { Problem } from "@/lib/core/problem";
import { readStructured } from "@/lib/platform/structured-text";
import { type Actor, authorize } from "../actor";
import type { App } from "../app";
import { invalidFields, parseInput } from "../service-error";
import { draftKib, LARGEST_DRAFT_KIB } from "../workflows/draft-size";
import { grantWanted } from "./grant";
import { readHealth } from "./health";
import { inPlainWords } from "./plain-words";
import { trialsOf } from "./trials";

const MOST_PROBLEMS = 50;

export const Draft = z.strictObject({ connector: Name, text: z.string() });

/** It has a path unless the text cannot be read at all. */
export type DraftProblem = { line: number; message: string; path?: Problem["path"]; field?: string };

type Read = {
  body: unknown;
  config: ConnectorConfig | null;
  problems: DraftProblem[];
  risks: DraftProblem[];
};

function readDraft(text: string): Read {
  const unreadable = (problems: DraftProblem[]) => ({ body: null, config: null, problems, risks: [] });
  if (draftKib(text) > LARGEST_DRAFT_KIB)
    return unreadable([{ line: 1, message: `A connector may have at most ${LARGEST_DRAFT_KIB} KiB` }]);
  const read = readStructured(text);
  if (read.kind === "unreadable") return unreadable(read.problems.slice(0, MOST_PROBLEMS));

  const { config, problems, risks } = checkShopConnector(read.value);
  const placed = (found: Problem[]) =>
    found
      .slice(0, MOST_PROBLEMS)
      .map((problem) => ({
        ...read.locate({ ...problem, message: inPlainWords(problem.message) }),
        field: z.core.toDotPath(problem.path),
      }))
      .toSorted((a, b) => a.line - b.line);
  return { body: read.value, config, problems: placed(problems), risks: placed(risks) };
}

/** A draft that could be published. Any other is refused, line by line. */
export function requireSound(text: string) {
  const { body, config, problems, risks } = readDraft(text);
  if (config && problems.length === 0) return { body: body as object, config, risks };
  throw invalidFields(problems.map(({ line, message }) => ({ field: `Line ${line}`, message })));
}

/** Says what is wrong or risky in a text, and what of it can be tried out. It changes nothing. */
export async function checkDraft(app: App, actor: Actor, input: unknown) {
  authorize(actor, "connectors.edit");
  const { connector, text } = parseInput(Draft, input);
  const { workspaceId } = actor;
  const { config, problems, risks } = readDraft(text);
  const [published, { check }] = await Promise.all([
    app.connectors.latest(workspaceId, connector),
    readHealth(app, workspaceId, connector),
  ]);
  return {
    problems,
    risks,
    grant: config && (await grantWanted(app, workspaceId, connector, config, check?.problem)),
    trials: config && published && trialsOf(config, published.config),
  };
}
export type DraftCheck = Awaited<ReturnType<typeof checkDraft>>;
