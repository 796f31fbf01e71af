import { useCallback, useState } from "react";

/** Too short for anyone to read a request in, and longer than any double click. */
const SEEN_AFTER_MS = 800;

/** Whether an element has been on the screen long enough to be seen. A press before then was meant for something else. */
export function useSeen() {
  const [seen, setSeen] = useState(false);
  const watch = useCallback((element: HTMLDivElement) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const observer = new IntersectionObserver((entries) => {
      clearTimeout(timer);
      if (entries.at(-1)?.isIntersecting) timer = setTimeout(() => setSeen(true), SEEN_AFTER_MS);
      else setSeen(false);
    });
    observer.observe(element);
    return () => {
      clearTimeout(timer);
      observer.disconnect();
    };
  }, []);
  return { seen, watch };
}
