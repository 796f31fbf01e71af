import { type KeyboardEvent, useRef, useState } from "react";
import { v4 as randomId } from "uuid";
import { typing, write } from "@/app/(console)/conversations/actions";
import { LONGEST_MESSAGE } from "@/lib/after-sales/chat/own-message";
import type { ConversationDetail } from "@/lib/services/conversations/detail";
import type { Writing } from "@/lib/services/conversations/write";
import { useAction } from "../live/use-action";
import { Button } from "../ui/button";
import { classes } from "../ui/classes";
import { Problem, Textarea } from "../ui/field";
import { KeyHint } from "../ui/key-hint";
import { isComposing, useShortcut } from "../ui/keyboard";
import { useHydrated } from "../ui/use-hydrated";

type Kind = Writing["kind"];

/** Each kind has a text of its own, so that a slip of the switch cannot send a note to the customer. */
export type Draft = Record<Kind, string> & { kind: Kind };

const KINDS = {
  reply: { label: "Reply", key: "R", field: "Reply to the customer", submit: "Send" },
  note: { label: "Note", key: "N", field: "Internal note", submit: "Add note" },
};

/** Half the time for which the customer sees it. */
const TYPING_EVERY_MS = 3000;

type Props = {
  conversation: ConversationDetail;
  saved: Draft | undefined;
  onChange(draft: Draft): void;
  onSend(key: string): void;
};

export function Composer({ conversation, saved, onChange, onSend }: Props) {
  const { id, holder, assignee, you } = conversation;
  const [draft, setDraft] = useState<Draft>(saved ?? { kind: "reply", reply: "", note: "" });
  const latest = useRef(draft);
  const field = useRef<HTMLTextAreaElement>(null);
  const typedAtMs = useRef(0);
  // Until it is taken, the same message keeps its key: however often it is sent, it is posted once.
  const unsent = useRef<Writing>(null);
  const hydrated = useHydrated();
  const { kind } = draft;
  const heldBy = holder === "person" ? assignee : null;

  function change(part: Partial<Draft>) {
    latest.current = { ...latest.current, ...part };
    setDraft(latest.current);
    onChange(latest.current);
  }

  const { send, problem } = useAction(async (writing: Writing) => {
    const refusal = await write(writing);
    if (refusal || unsent.current !== writing) return refusal;
    unsent.current = null;
    // What has been typed since stays.
    const typed = latest.current[writing.kind];
    if (typed.startsWith(writing.text)) change({ [writing.kind]: typed.slice(writing.text.length) });
    return null;
  });

  function submit() {
    const text = draft[kind];
    if (!text.trim()) return;
    if (unsent.current?.text !== text || unsent.current.kind !== kind)
      unsent.current = { id, key: randomId(), kind, text };
    send(unsent.current);
    onSend(unsent.current.key);
  }

  function type(text: string) {
    change({ [kind]: text });
    if (kind === "note" || heldBy?.id !== you || Date.now() - typedAtMs.current < TYPING_EVERY_MS) return;
    typedAtMs.current = Date.now();
    // Nothing depends on it, and a lost connection has a notice of its own.
    typing({ id }).catch(() => {});
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (isComposing(event.nativeEvent)) return;
    if (event.key === "Escape") event.currentTarget.blur();
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    if (!event.repeat) submit();
  }

  function begin(kind: Kind) {
    change({ kind });
    field.current?.focus();
  }
  useShortcut("r", () => begin("reply"));
  useShortcut("n", () => begin("note"));

  return (
    <div className="shrink-0 space-y-2 border-t px-4 py-3 md:px-5">
      <Textarea
        ref={field}
        rows={2}
        dir="auto"
        aria-label={KINDS[kind].field}
        placeholder={kind === "note" ? "Only your team sees a note" : replyHint(conversation)}
        maxLength={LONGEST_MESSAGE}
        readOnly={!hydrated}
        value={draft[kind]}
        onChange={({ target }) => type(target.value)}
        onKeyDown={onKeyDown}
        className={classes("field-sizing-content max-h-40 min-h-16", kind === "note" && "bg-waiting-soft")}
      />
      <Problem>{problem}</Problem>
      <div className="flex items-center gap-1">
        {(["reply", "note"] as const).map((one) => (
          <Button
            key={one}
            variant="quiet"
            size="small"
            aria-pressed={one === kind}
            disabled={!hydrated}
            onClick={() => begin(one)}
            className="aria-pressed:bg-pressed aria-pressed:text-ink"
          >
            {KINDS[one].label}
            <KeyHint>{KINDS[one].key}</KeyHint>
          </Button>
        ))}
        <Button variant="primary" size="small" className="ml-auto" disabled={!hydrated} onClick={submit}>
          {KINDS[kind].submit}
        </Button>
      </div>
    </div>
  );
}

function replyHint({ holder, assignee, you, customer }: ConversationDetail): string {
  if (holder !== "person") return "A reply takes the conversation over";
  return assignee?.id === you ? `Reply to ${customer}` : "A colleague has this. Take over to reply";
}
