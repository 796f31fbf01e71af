import type { ChatView } from "@/lib/services/chat/view";

/** The later view, with what the earlier one has from before it. */
export function prepend(earlier: ChatView, later: ChatView): ChatView {
  const first = later.messages[0]?.sequence ?? 0;
  return {
    ...later,
    messages: [...earlier.messages.filter(({ sequence }) => sequence < first), ...later.messages],
    trackers: { ...earlier.trackers, ...later.trackers },
    has_earlier: earlier.has_earlier,
  };
}

/** History that has been paged in stays, unless so much was missed that it would leave a gap. */
export function joinViews(held: ChatView, latest: ChatView): ChatView {
  const overlaps = held.messages.some(({ sequence }) => sequence === latest.messages[0]?.sequence);
  return overlaps ? prepend(held, latest) : latest;
}
