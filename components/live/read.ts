import { signInAddress } from "../ui/address";

export const UNREACHABLE = "The server could not be reached.";

/** The server understood the request and said no, so asking again would not help. */
export class Refused extends Error {}

/** A whole page load, so that nothing of the ended session stays in memory. */
export function goToSignIn(): void {
  window.location.assign(signInAddress(window.location.pathname + window.location.search));
}

export async function read<Data>(address: string, init?: RequestInit): Promise<Data> {
  const response = await fetch(address, init).catch((cause) => {
    throw new Error(UNREACHABLE, { cause });
  });
  if (response.ok) return response.json();
  if (response.status === 401) goToSignIn();

  // A proxy in front of a server that is down answers with a page of its own.
  const { detail } = await response.json().catch(() => ({ detail: UNREACHABLE }));
  throw response.status < 500 ? new Refused(detail) : new Error(detail);
}
