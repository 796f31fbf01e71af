import { queryOptions } from "@tanstack/react-query";
import type { Article } from "@/lib/agent/articles/articles";
import { read } from "../live/read";

export const articlesQuery = () =>
  queryOptions({ queryKey: ["articles"], queryFn: () => read<Article[]>("/api/console/articles") });
