import { queryOptions } from "@tanstack/react-query";
import type { ModelView } from "@/lib/services/models/view";
import { read } from "../../live/read";

export const modelQuery = () =>
  queryOptions({ queryKey: ["model"], queryFn: () => read<ModelView>("/api/console/model") });
