/** The ways into a running install. A real one can show its key and passwords only on its first start. */
export type Access = {
  apiKey?: string;
  sandboxUrl?: string;
  users: { email: string; role: string; password: string }[];
};

export function asJson(url: string, { apiKey, sandboxUrl, users }: Access): string {
  return JSON.stringify({
    url,
    api_key: apiKey ?? null,
    sandbox_url: sandboxUrl ?? null,
    users: users.map(({ email, role, password }) => ({ email, role, password })),
  });
}

function table(rows: string[][]): string {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const line = (row: string[]) => row.map((cell, column) => cell.padEnd(width(column))).join("   ");
  return rows.map((row) => `  ${line(row).trimEnd()}`).join("\n");
}

export function asWelcome(url: string, { apiKey, sandboxUrl, users }: Access, dataDir: string): string {
  const places = [["Console", url]];
  if (sandboxUrl) places.push(["Storefront", sandboxUrl]);
  if (apiKey) places.push(["API key", apiKey]);
  places.push(["Data", dataDir]);

  const paragraphs = ["Countersign is ready.", table(places)];
  if (users.length > 0) {
    const heading = sandboxUrl
      ? "Sign in as any of these:"
      : "Save the key and this sign-in, which are shown only once:";
    paragraphs.push(heading, table(users.map(({ role, email, password }) => [role, email, password])));
  }
  return `\n${paragraphs.join("\n\n")}\n\nPress Ctrl-C to stop.`;
}
