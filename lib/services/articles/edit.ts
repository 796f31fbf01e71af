import { z } from "zod";
import { ArticleText } from "@/lib/agent/articles/articles";
import { Name } from "@/lib/core/identifier";
import { type Actor, actorRef, authorize } from "../actor";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";

const MOST_ARTICLES = 200;

/** The version that its editor saw. */
const Seen = z.strictObject({ id: Name, version: z.int().positive() });
export type Seen = z.infer<typeof Seen>;

const Edit = ArticleText.extend({ replaces: Seen.optional() });
export type Edit = z.input<typeof Edit>;

function unchangedSince(version: number) {
  return (latest: number) => {
    if (latest === version) return;
    throw new ServiceError("conflict", "Someone else has changed the articles. Copy your text, and reload.");
  };
}

/** Models read and type it, so it is made of the title's words where they are in the Latin alphabet. */
function idFor(title: string, taken: string[]): string {
  const words = title
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z]+/g);
  const stem = words?.slice(0, 5).join("-").slice(0, 50) ?? "article";
  let id = stem;
  for (let count = 2; taken.includes(id); count++) id = `${stem}-${count}`;
  return id;
}

export async function listArticles(app: App, actor: Actor) {
  authorize(actor, "articles.edit");
  const articles = await app.agent.articles.list(actor.workspaceId);
  return articles.toSorted((a, b) => a.title.localeCompare(b.title, "en"));
}

export async function saveArticle(app: App, actor: Actor, input: unknown): Promise<Seen> {
  authorize(actor, "articles.edit");
  const { replaces, ...text } = parseInput(Edit, input);
  const { workspaceId } = actor;
  const { articles } = app.agent;
  if (!replaces && (await articles.list(workspaceId)).length >= MOST_ARTICLES)
    throw new ServiceError("too_large", `There can be ${MOST_ARTICLES} articles. Remove one first.`);

  const id = replaces?.id ?? idFor(text.title, await articles.documents.names(workspaceId));
  const check = unchangedSince(replaces?.version ?? 0);
  return { id, version: await articles.documents.publish(workspaceId, id, text, actorRef(actor), check) };
}

export async function removeArticle(app: App, actor: Actor, input: unknown): Promise<void> {
  authorize(actor, "articles.edit");
  const { id, version } = parseInput(Seen, input);
  const { documents } = app.agent.articles;
  await documents.publish(actor.workspaceId, id, { removed: true }, actorRef(actor), unchangedSince(version));
}
