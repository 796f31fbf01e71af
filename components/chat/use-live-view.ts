import { useCallback, useEffect, useState } from "react";
import type { ChatView } from "@/lib/services/chat/view";
import type { ChatClient } from "./client";
import { joinViews, prepend } from "./join-views";

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 15_000;

/** The chat as the server has it. A chat that nobody is watching holds no connection, and catches up later. */
export function useLiveView(client: ChatClient, watched: boolean) {
  const [view, setView] = useState<ChatView | null>(null);
  const [troubled, setTroubled] = useState(false);
  const [restarts, setRestarts] = useState(0);
  const reconnect = useCallback(() => setRestarts((count) => count + 1), []);

  useEffect(() => {
    addEventListener("online", reconnect);
    addEventListener("offline", reconnect);
    return () => {
      removeEventListener("online", reconnect);
      removeEventListener("offline", reconnect);
    };
  }, [reconnect]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a restart is what makes it connect afresh.
  useEffect(() => {
    if (!watched) return;
    const stop = new AbortController();
    let waitMs = FIRST_WAIT_MS;

    function show(latest: ChatView, live: boolean) {
      setView((held) => (held ? joinViews(held, latest) : latest));
      setTroubled(false);
      if (live) waitMs = FIRST_WAIT_MS;
    }

    async function keepFollowing() {
      while (!stop.signal.aborted) {
        await client.follow(stop.signal, show).catch(() => setTroubled((was) => was || !stop.signal.aborted));
        // With jitter, so that a restarted server does not get every browser back at once.
        await new Promise((resolve) => setTimeout(resolve, waitMs * (0.5 + Math.random() / 2)));
        waitMs = Math.min(waitMs * 2, LONGEST_WAIT_MS);
      }
    }

    void keepFollowing();
    return () => stop.abort();
  }, [client, watched, restarts]);

  async function showEarlier(before: number) {
    const earlier = await client.earlier(before);
    setView((held) => (held?.messages[0]?.sequence === before ? prepend(earlier, held) : held));
  }

  return { view, troubled, reconnect, showEarlier };
}
