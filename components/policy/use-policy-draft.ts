import { useMemo } from "react";
import { z } from "zod";
import { PolicyDocument } from "@/lib/after-sales/policy/document";
import { jsonText } from "@/lib/core/json-text";
import { changesBetween } from "@/lib/services/policy/sentences";
import { useDraft } from "../editor/use-draft";
import { useHydrated } from "../ui/use-hydrated";
import { carryOver, isSame } from "./form/merge";
import { fromTyped, Typed, toTyped } from "./form/typed";

/** The policy that the draft was begun from is kept with it, to tell its own changes from a newer version's. */
const Stored = jsonText(z.object({ base: PolicyDocument, typed: Typed }));

export type Version = { version: number; document: PolicyDocument };

/** What the form shows: the policy in force, until something is changed. A change outlives a reload. */
export function usePolicyDraft(key: string, current: Version) {
  const [kept, keep] = useDraft(key);
  // The server's HTML knows of no draft, and the first render must match it.
  const isReady = useHydrated();

  const state = useMemo(() => {
    const stored = isReady && kept ? Stored.safeParse(kept.text).data : undefined;
    const base = stored && kept ? { version: kept.replaces, document: stored.base } : current;
    const typed = stored?.typed ?? toTyped(current.document);
    const { document, problems } = fromTyped(typed);
    const changes = document ? changesBetween(base.document, document) : [];
    return { base, typed, document, problems, changes, isBegun: stored !== undefined };
  }, [isReady, kept, current]);

  function save(base: Version, typed: Typed): void {
    if (isSame(typed, toTyped(base.document))) keep(undefined);
    else keep({ replaces: base.version, text: JSON.stringify({ base: base.document, typed }) });
  }

  return {
    ...state,
    isReady,
    isOvertaken: state.base.version !== current.version,
    edit(change: (typed: Typed) => void) {
      const typed = structuredClone(state.typed);
      change(typed);
      save(state.base, typed);
    },
    discard: () => keep(undefined),
    beginWith: (document: PolicyDocument, base = current) => save(base, toTyped(document)),
    carryOver: () =>
      save(current, carryOver(toTyped(state.base.document), state.typed, toTyped(current.document))),
  };
}
export type PolicyDraft = ReturnType<typeof usePolicyDraft>;
