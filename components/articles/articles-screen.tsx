"use client";

import { useQuery } from "@tanstack/react-query";
import { BookOpen, Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "../ui/button";
import { classes } from "../ui/classes";
import { ViewLink } from "../ui/link";
import { ListRow } from "../ui/list-and-pane";
import { ScreenHeader } from "../ui/screen-header";
import { EmptyState, Unloaded } from "../ui/states";
import { useView } from "../ui/use-view";
import { ArticleEditor, type Draft } from "./article-editor";
import { articlesQuery } from "./queries";

/** No article's id can be this. */
const NEW = "_new";

export function ArticlesScreen() {
  const query = useQuery(articlesQuery());
  const { params, addressWith, replace } = useView();
  // Kept here, so that looking at another article loses nothing that has been typed.
  const [drafts, setDrafts] = useState<Record<string, Draft | undefined>>({});
  const articles = query.data;
  if (!articles) return <Unloaded query={query} />;

  const id = params.article;
  const article = articles.find((each) => each.id === id);
  const isOpen = id !== undefined && (article !== undefined || id === NEW);
  const newArticle = (
    <Button asChild variant="primary" size="small" className="ml-auto">
      <ViewLink href={addressWith({ article: NEW })}>
        <Plus />
        New article
      </ViewLink>
    </Button>
  );

  return (
    <div className="flex flex-col lg:h-view">
      <ScreenHeader title="Help articles">{newArticle}</ScreenHeader>
      <div className="flex min-h-0 flex-1">
        {articles.length > 0 && (
          <ul
            aria-label="Articles"
            className={classes(
              "w-full shrink-0 overflow-y-auto lg:w-72 lg:border-r",
              isOpen && "max-lg:hidden",
            )}
          >
            {articles.map((each) => (
              <ListRow
                key={each.id}
                href={addressWith({ article: each.id })}
                open={each.id === id}
                hasLeft={false}
                title={each.title}
                amount={null}
              >
                <span className="truncate">
                  {drafts[each.id] ? "Unsaved changes" : each.body.slice(0, 120).replace(/[*#_`>]/g, "")}
                </span>
              </ListRow>
            ))}
          </ul>
        )}
        <div
          className={classes(
            "min-w-0 flex-1 overflow-y-auto",
            !isOpen && articles.length > 0 && "max-lg:hidden",
          )}
        >
          {isOpen ? (
            <ArticleEditor
              key={id}
              article={article}
              draft={drafts[id]}
              backHref={addressWith({ article: undefined })}
              onDraft={(draft) => setDrafts((all) => ({ ...all, [id]: draft }))}
              onMove={(next) => replace({ article: next })}
            />
          ) : (
            <EmptyState icon={BookOpen} title={articles.length > 0 ? "Choose an article" : "No articles yet"}>
              The chat answers questions about your shop from these articles. Write one for each thing that
              customers ask, in each language that they ask it in.
            </EmptyState>
          )}
        </div>
      </div>
    </div>
  );
}
