import { QueryClient } from "@tanstack/react-query";
import { Refused } from "./read";

/** Covers a notification that was lost. */
const POLL_MS = 30_000;

export function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      queries: {
        refetchInterval: POLL_MS,
        retry: (failures, error) => failures < 1 && !(error instanceof Refused),
        // The server may be on this very machine, so the browser's idea of being offline says little.
        networkMode: "always",
        refetchOnReconnect: true,
      },
    },
  });
}
