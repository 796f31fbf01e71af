import { ArticlesScreen } from "@/components/articles/articles-screen";
import { articlesQuery } from "@/components/articles/queries";
import { listArticles } from "@/lib/services/articles/edit";
import { type SearchParams, screen } from "../screen";

export const metadata = { title: "Help articles" };

export default function ArticlesPage({ searchParams }: { searchParams: SearchParams }) {
  return screen("/articles", searchParams, async ({ app, staff, queries }) => {
    queries.setQueryData(articlesQuery().queryKey, await listArticles(app, staff));
    return <ArticlesScreen />;
  });
}
