/** Even with every quote and line break escaped, a draft of this size fits in a request. */
export const LARGEST_DRAFT_KIB = 200;

export function draftKib(text: string): number {
  return Math.ceil(new TextEncoder().encode(text).length / 1024);
}

/** Why a draft is too large to be read. The editor asks too, so that it need not send one to find out. */
export function sizeProblem(text: string): string | null {
  const kib = draftKib(text);
  if (kib <= LARGEST_DRAFT_KIB) return null;
  return `A workflow may have at most ${LARGEST_DRAFT_KIB} KiB, and this has ${kib} KiB`;
}
