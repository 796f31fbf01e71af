/** Any origin will do: the test is whether an address leaves it. */
const HERE = "http://console.invalid";

/** Where to go after signing in. Anything that a browser would read as another site becomes the home page. */
export function returnPath(wanted: unknown): string {
  if (typeof wanted !== "string" || !wanted.startsWith("/") || !URL.canParse(wanted, HERE)) return "/";
  const { origin, pathname, search } = new URL(wanted, HERE);
  return origin === HERE && !pathname.startsWith("//") ? pathname + search : "/";
}
