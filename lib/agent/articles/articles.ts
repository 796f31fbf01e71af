import { z } from "zod";
import { cached } from "@/lib/platform/cache";
import type { WorkspaceScope } from "@/lib/platform/db/scope";
import { Documents } from "@/lib/platform/documents";
import { clip, tokensIn } from "../context/tokens";
import { bestParagraph, indexOf } from "./search";

const MAP_TOKENS = 600;
const EXCERPT_TOKENS = 200;
const LONGEST_QUERY = 500;
const INDEX_KEPT_MS = 600_000;

const text = (longest: number) =>
  z
    .string()
    .trim()
    .min(1, { error: "Must not be empty" })
    .max(longest, { error: `Must have at most ${longest} characters` })
    .refine((value) => value.isWellFormed() && !value.includes("\0"), { error: "Must be plain text" });

export const ArticleText = z.strictObject({
  title: text(120).regex(/^.*$/, { error: "Must be one line" }),
  /** Markdown. */
  body: text(8000),
});

/** A version is never deleted, so removing an article is a version too. */
const ArticleVersion = z.union([ArticleText, z.strictObject({ removed: z.literal(true) })]);

export type Article = z.infer<typeof ArticleText> & { id: string; version: number };
export type ArticleHit = { id: string; title: string; excerpt: string; score: number };

function compileArticle(id: string, version: number, body: unknown): Article | null {
  const parsed = ArticleVersion.parse(body);
  return "removed" in parsed ? null : { ...parsed, id, version };
}

/** A shop's help articles. Their text is returned as written: mark it `untrusted` before a model sees it. */
export class Articles {
  readonly documents: Documents<Article | null>;

  constructor(workspace: WorkspaceScope) {
    this.documents = new Documents(workspace, "article", compileArticle);
  }

  async list(workspaceId: string): Promise<Article[]> {
    const ids = await this.documents.names(workspaceId);
    const articles = await Promise.all(ids.map((id) => this.fetch(workspaceId, id)));
    return articles.filter((article) => article !== null);
  }

  fetch(workspaceId: string, id: string): Promise<Article | null> {
    return this.documents.latest(workspaceId, id);
  }

  /** A line of id and title for as many as fit, and how many more there are. Empty if there are none. */
  async map(workspaceId: string, mostTokens = MAP_TOKENS): Promise<string> {
    const lines = (await this.list(workspaceId)).map(({ id, title }) => `${id}: ${title}`);
    const more = (count: number) => `${count} more can be found by searching.`;
    let left = mostTokens - tokensIn(more(lines.length));
    const shown = lines.filter((line) => {
      left -= tokensIn(`${line}\n`);
      return left >= 0;
    });
    return [...shown, ...(shown.length < lines.length ? [more(lines.length - shown.length)] : [])].join("\n");
  }

  /** The best first. */
  async search(workspaceId: string, query: string, most = 3): Promise<ArticleHit[]> {
    const articles = await this.list(workspaceId);
    const versions = articles.map(({ id, version }) => `${id}@${version}`).join();
    const index = await this.index(workspaceId, versions);
    const found = index.search(query.slice(0, LONGEST_QUERY)).slice(0, most);
    return found.flatMap(({ id, terms, score }) => {
      const article = articles.find((one) => one.id === id);
      if (!article) return [];
      return {
        id,
        title: article.title,
        score,
        excerpt: clip(bestParagraph(article.body, terms), EXCERPT_TOKENS),
      };
    });
  }

  /** The versions are part of the key, so an edit is searched at once. */
  private readonly index = cached(
    async (workspaceId: string, _versions: string) => indexOf(await this.list(workspaceId)),
    INDEX_KEPT_MS,
  );
}
