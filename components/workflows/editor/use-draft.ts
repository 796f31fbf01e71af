import { useState } from "react";
import { z } from "zod";
import { jsonText } from "@/lib/core/json-text";
import type { VersionAddress } from "../queries";

const Draft = z.object({ text: z.string(), replaces: z.int() });
type Draft = z.infer<typeof Draft>;

/** Unpublished text, and the version that was current when it was begun. It outlives a reload or a sign-in. */
export function useDraft({ workflow, version }: VersionAddress) {
  const key = `workflow-draft ${workflow} ${version}`;
  const [draft, setDraft] = useState(() => jsonText(Draft).safeParse(sessionStorage.getItem(key)).data);

  function keep(next: Draft | undefined) {
    setDraft(next);
    if (next) sessionStorage.setItem(key, JSON.stringify(next));
    else sessionStorage.removeItem(key);
  }
  return [draft, keep] as const;
}
