import { type RefObject, useLayoutEffect, useRef } from "react";
import type { ChatView } from "@/lib/services/chat/view";
import { useLabels } from "./labels";

type Props = {
  view: ChatView;
  scroller: RefObject<HTMLElement | null>;
  onEarlier(before: number): Promise<void>;
};

/** Pages back through the history, and keeps the reader's place while it grows above them. */
export function Earlier({ view, scroller, onEarlier }: Props) {
  const labels = useLabels();
  const first = view.messages[0]?.sequence;
  const fromEndPx = useRef<number | null>(null);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new first message is what moves the rest.
  useLayoutEffect(() => {
    if (!scroller.current || fromEndPx.current === null) return;
    scroller.current.scrollTop = scroller.current.scrollHeight - fromEndPx.current;
    fromEndPx.current = null;
  }, [first, scroller]);

  async function show() {
    const log = scroller.current;
    if (!log || first === undefined) return;
    fromEndPx.current = log.scrollHeight - log.scrollTop;
    log.focus();
    // A screen reader would otherwise read a hundred old messages as news.
    log.setAttribute("aria-live", "off");
    await onEarlier(first);
    requestAnimationFrame(() => log.removeAttribute("aria-live"));
  }

  return (
    view.has_earlier && (
      <button type="button" className="earlier quiet small" onClick={show}>
        {labels.earlier}
      </button>
    )
  );
}
