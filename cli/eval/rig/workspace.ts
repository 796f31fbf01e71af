import { randomBytes, randomUUID } from "node:crypto";
import { SANDBOX_SHOP } from "@/lib/after-sales/templates/sandbox-shop";
import { vaultName } from "@/lib/connectors/identity/keyring";
import { formatApiKey } from "@/lib/platform/accounts/api-keys";
import type { Staff } from "@/lib/services/actor";
import type { App } from "@/lib/services/app";
import { WIDGET_SECRET } from "@/lib/services/chat/authenticate";
import { switchOn } from "@/lib/services/connectors/switch-on";
import { createWorkspace, OPERATOR, publishBuiltIns } from "@/lib/services/install";
import { DEMO_POLICY } from "../../demo/set-up";
import type { Shop } from "./shop";

const CONNECTOR = "shop";
const ROLES = ["agent", "lead", "lead"] as const;

/** A workspace with the demo's policy, an agent and two leads, connected to this shop. */
export async function setUpWorkspace(app: App, shop: Shop) {
  const people = ROLES.map((role) => ({
    email: `${randomUUID()}@example.com`,
    name: role,
    role,
    passwordHash: "none",
  }));
  const workspaceId = await createWorkspace(app, "Evaluation", people, formatApiKey(randomBytes(32)));
  await publishBuiltIns(app, workspaceId, DEMO_POLICY);

  const scope = { connector: CONNECTOR, hosts: [new URL(shop.url).host], access: "write" as const };
  const secrets = { url: `${shop.url}/api`, api_key: shop.apiKey, webhook_secret: randomUUID() };
  for (const [name, value] of Object.entries(secrets))
    await app.vault.write(workspaceId, vaultName(CONNECTOR, name), value, OPERATOR, scope);
  await app.connectors.publish(workspaceId, CONNECTOR, SANDBOX_SHOP, OPERATOR);
  await switchOn(app, workspaceId, CONNECTOR, OPERATOR);

  const widgetSecret = randomUUID();
  await app.vault.write(workspaceId, WIDGET_SECRET, widgetSecret, OPERATOR);

  const memberships = await app.workspace(workspaceId).membership.findMany({ include: { user: true } });
  const staff = memberships.map(({ role, user: { id, name, email } }): Staff => {
    return { kind: "staff", workspaceId, id, name, email, role };
  });
  const agent = staff.find(({ role }) => role === "agent");
  if (!agent) throw new Error("The workspace was made with an agent");
  return { workspaceId, widgetSecret, agent, leads: staff.filter(({ role }) => role === "lead") };
}

/**
 * Returns the way back to a workspace as it is now: every table in which it has no row is emptied of its rows again.
 * That takes the runs, the ledger, the allowances and the conversations, at a fraction of a new workspace's cost.
 */
export async function markClean(app: App, workspaceId: string): Promise<() => Promise<unknown>> {
  const tables = await app.db.$queryRaw<{ name: string }[]>`
    SELECT quote_ident(table_name) AS name FROM information_schema.columns
    WHERE table_schema = current_schema() AND column_name = 'workspace_id'`;
  const deletions: string[] = [];
  for (const { name } of tables) {
    const rows = `FROM ${name} WHERE workspace_id = '${workspaceId}'`;
    const found = await app.db.$queryRawUnsafe<unknown[]>(`SELECT 1 ${rows} LIMIT 1`);
    if (found.length === 0) deletions.push(`DELETE ${rows};`);
  }
  // As a replica, the session skips the triggers that keep records from being deleted.
  const wipe = `DO $$ BEGIN SET LOCAL session_replication_role = replica; ${deletions.join(" ")} END $$`;
  return () => app.db.$executeRawUnsafe(wipe);
}
