import { type KeyboardEvent, useEffect, useLayoutEffect, useRef, useState } from "react";
import { LONGEST_MESSAGE } from "@/lib/after-sales/chat/own-message";
import { Icon } from "./icon";
import { useLabels } from "./labels";

const IME_KEY_CODE = 229;

/** Safari ends the composition before the key that ends it arrives, and only the key code gives it away. */
export function isComposing(event: globalThis.KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === IME_KEY_CODE;
}

/** Only if the chat has the focus already, and never where that would raise a keyboard over it. */
export function focusComposer() {
  if (document.hasFocus() && matchMedia("(pointer: fine)").matches)
    document.querySelector("textarea")?.focus();
}

type Props = { onSend(text: string): void; onPhoto(file: File): void };

export function Composer({ onSend, onPhoto }: Props) {
  const labels = useLabels();
  const field = useRef<HTMLTextAreaElement>(null);
  const [draft, setDraft] = useState("");
  const picker = useRef<HTMLInputElement>(null);
  const tooLong = draft.trim().length > LONGEST_MESSAGE;

  useEffect(focusComposer, []);

  // biome-ignore lint/correctness/useExhaustiveDependencies: the field's height follows the draft.
  useLayoutEffect(() => {
    if (!field.current) return;
    field.current.style.height = "";
    if (field.current.value) field.current.style.height = `${field.current.scrollHeight}px`;
  }, [draft]);

  function send() {
    if (tooLong) return;
    if (draft.trim()) onSend(draft.trim());
    setDraft("");
    field.current?.focus();
  }

  function sendOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event.nativeEvent)) return;
    event.preventDefault();
    send();
  }

  return (
    <>
      {tooLong && (
        <p className="small problem" role="alert">
          {labels.tooLong(LONGEST_MESSAGE)}
        </p>
      )}
      <div className="composer">
        <input
          ref={picker}
          type="file"
          accept="image/*"
          hidden
          onChange={({ currentTarget }) => {
            const [file] = currentTarget.files ?? [];
            if (file) onPhoto(file);
            currentTarget.value = "";
          }}
        />
        <button
          type="button"
          className="icon-button"
          aria-label={labels.addPhoto}
          onClick={() => picker.current?.click()}
        >
          <Icon name="photo" />
        </button>
        <textarea
          ref={field}
          rows={1}
          dir="auto"
          enterKeyHint="send"
          aria-label={labels.message}
          placeholder={labels.placeholder}
          value={draft}
          onChange={(event) => setDraft(event.currentTarget.value)}
          onKeyDown={sendOnEnter}
        />
        <button
          type="button"
          className="send"
          aria-label={labels.send}
          disabled={!draft.trim() || tooLong}
          onClick={send}
        >
          <Icon name="send" />
        </button>
      </div>
    </>
  );
}
