import { listArticles } from "@/lib/services/articles/edit";
import { staffRoute } from "../staff-route";

export const GET = staffRoute(listArticles);
