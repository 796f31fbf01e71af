import { useState } from "react";
import { z } from "zod";
import { jsonText } from "@/lib/core/json-text";

const Draft = z.object({ text: z.string(), replaces: z.int() });
type Draft = z.infer<typeof Draft>;

/**
 * Unpublished text, and the version that was current when it was begun. It outlives a reload or a sign-in.
 * Of a text that `mayStore` turns down, it is the last one before that does.
 */
export function useDraft(key: string, mayStore: (text: string) => boolean = () => true) {
  const [draft, setDraft] = useState(() => jsonText(Draft).safeParse(sessionStorage.getItem(key)).data);

  function keep(next: Draft | undefined) {
    setDraft(next);
    if (!next) sessionStorage.removeItem(key);
    else if (mayStore(next.text)) sessionStorage.setItem(key, JSON.stringify(next));
  }
  return [draft, keep] as const;
}
