import { queryOptions } from "@tanstack/react-query";
import { goToSignIn, UNREACHABLE } from "../live/read";

/** Asks the console's API about a draft, unless the answer is `known` already. */
export function draftQuery<Data>(path: string, body: { text: string }, known?: Data) {
  return queryOptions({
    queryKey: [path, body],
    queryFn: async ({ signal }): Promise<Data> => known ?? (await postDraft(path, body, signal)).json(),
    staleTime: "static",
    refetchInterval: false,
    gcTime: 0,
  });
}
export type DraftQuery<Data> = ReturnType<typeof draftQuery<Data>>;

export async function postDraft(path: string, body: object, signal: AbortSignal): Promise<Response> {
  const request = { method: "POST", body: JSON.stringify(body), signal };
  const response = await fetch(`/api/console/${path}`, request).catch((cause) => {
    throw new Error(UNREACHABLE, { cause });
  });
  if (response.ok) return response;
  if (response.status === 401) goToSignIn();
  const { detail } = await response.json().catch(() => ({ detail: UNREACHABLE }));
  throw new Error(detail);
}
