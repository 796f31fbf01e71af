import { useLayoutEffect, useRef } from "react";

const NEAR_PX = 48;
const MARGIN_PX = 12;

/** The end, or the start of the last message where that is too tall to be seen whole. */
function restingPlace(scroller: HTMLElement): number {
  const last = scroller.querySelector<HTMLElement>(".message:last-child");
  const end = scroller.scrollHeight - scroller.clientHeight;
  return last ? Math.min(end, last.offsetTop - MARGIN_PX) : end;
}

/** Keeps the latest message in sight, unless the customer has scrolled up to read. Their own message ends that. */
export function useScrollToLatest(ownKey: string | undefined) {
  const ref = useRef<HTMLDivElement>(null);
  const following = useRef(true);

  useLayoutEffect(() => {
    const scroller = ref.current;
    if (!scroller) return;
    let lastTop = 0;
    let lastHeight = 0;
    const onScroll = () => {
      // Only a move upwards is a reader's: growing content also takes the end out of sight.
      // A card that closes further up moves the view too, but it changes the height as well.
      if (scroller.scrollTop > restingPlace(scroller) - NEAR_PX) following.current = true;
      else if (scroller.scrollTop < lastTop && scroller.scrollHeight === lastHeight)
        following.current = false;
      lastTop = scroller.scrollTop;
    };
    const observer = new ResizeObserver(() => {
      if (following.current) scroller.scrollTop = Math.max(scroller.scrollTop, restingPlace(scroller));
      lastTop = scroller.scrollTop;
      lastHeight = scroller.scrollHeight;
    });
    for (const part of [scroller, ...scroller.children]) observer.observe(part);
    scroller.addEventListener("scroll", onScroll);
    return () => {
      observer.disconnect();
      scroller.removeEventListener("scroll", onScroll);
    };
  }, []);

  useLayoutEffect(() => {
    if (ownKey) following.current = true;
  }, [ownKey]);

  return ref;
}
