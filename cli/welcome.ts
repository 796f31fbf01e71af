import { SET_UP_LINK_LIFE_MS } from "@/lib/platform/accounts/set-up-links";
import { table } from "./table";

/** The ways into a running install. Only the demo has a key and passwords to show. */
export type Access = {
  apiKey?: string;
  sandboxUrl?: string;
  /** While a real install has no admin. */
  setUpUrl?: string | null;
  users: { email: string; role: string; password: string }[];
};

export function asJson(url: string, { apiKey, sandboxUrl, users, setUpUrl }: Access): string {
  return JSON.stringify({
    url,
    api_key: apiKey ?? null,
    sandbox_url: sandboxUrl ?? null,
    users: users.map(({ email, role, password }) => ({ email, role, password })),
    setup_url: setUpUrl ?? null,
  });
}

export function asInvitation(setUpUrl: string): string {
  const terms = `It works once, for ${SET_UP_LINK_LIFE_MS / 60_000} minutes, and each start replaces it`;
  return `Open this link to make the first admin. ${terms}:\n\n  ${setUpUrl}`;
}

export function asWelcome(url: string, access: Access, dataDir: string): string {
  const { apiKey, sandboxUrl, users, setUpUrl } = access;
  const places = [["Console", url]];
  if (sandboxUrl) places.push(["Storefront", sandboxUrl]);
  if (apiKey) places.push(["API key", apiKey]);
  places.push(["Data", dataDir]);

  const paragraphs = ["Countersign is ready.", table(places)];
  if (users.length > 0) {
    const signIns = users.map(({ role, email, password }) => [role, email, password]);
    paragraphs.push("Sign in as any of these:", table(signIns));
  }
  if (setUpUrl) paragraphs.push(asInvitation(setUpUrl));
  return `\n${paragraphs.join("\n\n")}\n\nPress Ctrl-C to stop.`;
}
