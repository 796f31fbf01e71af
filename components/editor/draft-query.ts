import { queryOptions } from "@tanstack/react-query";
import { goToSignIn, UNREACHABLE } from "../live/read";

/** Asks the console's API about a draft, unless the answer is `known` already. */
export function draftQuery<Data>(path: string, body: { text: string }, known?: Data) {
  return queryOptions({
    queryKey: [path, body],
    queryFn: async ({ signal }) => known ?? post<Data>(path, body, signal),
    staleTime: "static",
    refetchInterval: false,
    gcTime: 0,
  });
}
export type DraftQuery<Data> = ReturnType<typeof draftQuery<Data>>;

async function post<Data>(path: string, body: object, signal: AbortSignal): Promise<Data> {
  const request = { method: "POST", body: JSON.stringify(body), signal };
  const response = await fetch(`/api/console/${path}`, request).catch((cause) => {
    throw new Error(UNREACHABLE, { cause });
  });
  if (response.ok) return response.json();
  if (response.status === 401) goToSignIn();
  const { detail } = await response.json().catch(() => ({ detail: UNREACHABLE }));
  throw new Error(detail);
}
