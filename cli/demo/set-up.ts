import { createHmac } from "node:crypto";
import { CAUTIOUS_POLICY, type PolicyDocument } from "@/lib/after-sales/policy";
import { SANDBOX_SHOP } from "@/lib/after-sales/templates/sandbox-shop";
import { formatApiKey } from "@/lib/platform/accounts/api-keys";
import type { App } from "@/lib/services/app";
import { WIDGET_SECRET } from "@/lib/services/chat/authenticate";
import { WIDGET_SETTINGS } from "@/lib/services/chat/widget-settings";
import { type Account, createWorkspace, OPERATOR, publishBuiltIns } from "@/lib/services/install";

export const DEMO_POLICY: PolicyDocument = {
  ...CAUTIOUS_POLICY,
  limits: {
    USD: { automatic: 5000, two_people_above: 50_000 },
    EUR: { automatic: 4500, two_people_above: 45_000 },
    GBP: { automatic: 4000, two_people_above: 40_000 },
    JPY: { automatic: 7500, two_people_above: 75_000 },
    KWD: { automatic: 15_000, two_people_above: 150_000 },
  },
};

/** Two leads, because a large refund takes two people. */
const STAFF = [
  { login: "lead", name: "Demo Lead", role: "lead" },
  { login: "lead2", name: "Second Lead", role: "lead" },
  { login: "admin", name: "Demo Admin", role: "admin" },
  { login: "agent", name: "Demo Agent", role: "agent" },
  { login: "finance", name: "Demo Finance", role: "finance" },
  { login: "auditor", name: "Demo Auditor", role: "auditor" },
] as const;

/** Derived from the install's own random secret, so that each start can show them and none is stored. */
export function demoCredentials(secret: string) {
  const derive = (purpose: string) => createHmac("sha256", secret).update(`demo ${purpose}`).digest();
  const accounts = STAFF.map(
    ({ login, name, role }): Account => ({
      email: `${login}@example.com`,
      name,
      role,
      password: derive(`password ${login}`).toString("hex", 0, 10),
    }),
  );
  return {
    accounts,
    apiKey: formatApiKey(derive("api key")),
    sandboxApiKey: derive("sandbox").toString("base64url"),
    eventsSecret: `whsec_${derive("events").toString("base64")}`,
    widgetSecret: derive("widget").toString("base64url"),
  };
}

/** Runs on every start, and changes only what has changed, such as the sandbox's port. */
export async function setUpDemo(app: App, { sandboxUrl }: { sandboxUrl: string }) {
  const { accounts, apiKey, sandboxApiKey, widgetSecret, eventsSecret } = demoCredentials(
    app.settings.secret,
  );
  const existing = await app.db.workspace.findFirst();
  const workspaceId = existing?.id ?? (await createWorkspace(app, "Demo shop", accounts, apiKey));

  await publishBuiltIns(app, workspaceId, DEMO_POLICY);
  await app.vault.write(workspaceId, "shop_url", sandboxUrl, OPERATOR);
  await app.vault.write(workspaceId, "shop_api_key", sandboxApiKey, OPERATOR);
  await app.vault.write(workspaceId, "shop_events_secret", eventsSecret, OPERATOR);
  await app.vault.write(workspaceId, WIDGET_SECRET, widgetSecret, OPERATOR);
  await app.connectors.publish(workspaceId, "shop", SANDBOX_SHOP, OPERATOR);

  const { origin } = new URL(sandboxUrl);
  const allowed_origins = [origin, origin.replace("127.0.0.1", "localhost")];
  await app.widgets.publish(workspaceId, WIDGET_SETTINGS, { allowed_origins }, OPERATOR);

  const users = accounts.map(({ email, role, password }) => ({ email, role, password }));
  return { workspaceId, apiKey, users, sandboxApiKey, widgetSecret, eventsSecret };
}

export type Demo = Awaited<ReturnType<typeof setUpDemo>>;
