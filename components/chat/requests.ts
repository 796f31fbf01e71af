export const ANSWER_WITHIN_MS = 15_000;

/** The statuses whose `detail` the chat's routes write for the customer, in their language. */
const EXPLAINED = [400, 403, 413, 429];

export type Answer<Value = unknown> =
  { ok: true; value: Value } | { ok: false; status?: number; why?: string };

export function callChat(path: string, request: RequestInit, token?: string): Promise<Response> {
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  return fetch(`/api/chat${path}`, { ...request, headers, credentials: "omit", cache: "no-store" });
}

export function posting(body: object): RequestInit {
  return { method: "POST", body: JSON.stringify(body), signal: AbortSignal.timeout(ANSWER_WITHIN_MS) };
}

export async function answerTo<Value>(call: Promise<Response>): Promise<Answer<Value>> {
  try {
    const response = await call;
    const body = await response.json();
    if (response.ok) return { ok: true, value: body };
    // What names a field is about the request's shape, which the customer cannot mend.
    const isExplained = EXPLAINED.includes(response.status) && body.errors.length === 0;
    return { ok: false, status: response.status, why: isExplained ? body.detail : undefined };
  } catch {
    return { ok: false };
  }
}
