import { useHydrated } from "../ui/use-hydrated";
import { useLocale } from "./labels";

/** By the reader's calendar, which a server cannot know. */
export function Day({ at }: { at: string }) {
  const locale = useLocale();
  const day = useHydrated() && new Date(at).toLocaleDateString(locale, { dateStyle: "medium" });
  return <time dateTime={at}>{day}</time>;
}
