export type Params = Record<string, string | undefined>;

/** Empty parameters are left out, so that each view has one address. */
export function withParams(path: string, params: Params): string {
  const given = Object.entries(params).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

export function signInAddress(returnTo: string): string {
  return withParams("/sign-in", { next: returnTo });
}
