import { dutiesWithin } from "@/lib/after-sales/duties";
import { DUTIES } from "@/lib/after-sales/operations";
import { templateCalled } from "@/lib/after-sales/templates";
import { checkConnector } from "@/lib/connectors/document/check";
import { webhookPath } from "@/lib/connectors/switchboard";
import { type Actor, authorize } from "../actor";
import type { App } from "../app";
import { parseInput } from "../service-error";
import { dutiesHeldBy, readDuties } from "./duties";
import { findConnector, Named } from "./find";
import { grantWanted } from "./grant";
import { readHealth } from "./health";
import { secretFaults, secretStandings } from "./secret-needs";

/** A path, where the install has not been told its public address. */
export function webhookAddress({ settings: { publicUrl } }: App, workspaceId: string, name: string): string {
  const path = webhookPath(workspaceId, name);
  return publicUrl ? new URL(path, publicUrl).href : path;
}

/** A connector as it stands: how it is doing, and what keeps it from working. */
export async function getConnector(app: App, actor: Actor, input: unknown) {
  authorize(actor, "connectors.read");
  const { connector: name } = parseInput(Named, input);
  const { workspaceId } = actor;
  const { version, config } = await findConnector(app, workspaceId, name);
  const { protocol } = config;
  const [health, duties, assigned, secrets, delivery] = await Promise.all([
    readHealth(app, workspaceId, name),
    dutiesHeldBy(app, workspaceId, name),
    readDuties(app, workspaceId),
    secretStandings(app, workspaceId, name, config),
    app
      .workspace(workspaceId)
      .webhookDelivery.findFirst({ where: { connector: name }, orderBy: { at: "desc" } }),
  ]);
  const template = templateCalled(config.template);
  const spare = dutiesWithin(config).filter((duty) => !duties.includes(duty));
  const spareDuties = await Promise.all(
    spare.map(async (duty) => {
      const holder = assigned[duty] ? await app.connectors.latest(workspaceId, assigned[duty]) : null;
      return { duty, title: DUTIES[duty].title, holder: holder?.config.title ?? null };
    }),
  );

  return {
    name,
    version,
    title: config.title,
    protocol: protocol.type,
    url: typeof protocol.url === "string" ? protocol.url : null,
    staging: protocol.staging,
    hasHealthCheck: config.mapping.health !== undefined,
    health,
    duties,
    /** Those that it could have and has not. */
    spareDuties,
    /** Those that switching it on would give it. */
    vacancies: spare.filter((duty) => !assigned[duty]),
    secretFaults: secretFaults(secrets),
    grant: await grantWanted(app, workspaceId, name, config, health.check?.problem),
    risks: checkConnector(config).risks.map(({ message }) => message),
    webhook: protocol.webhooks && {
      address: webhookAddress(app, workspaceId, name),
      last: delivery && { at: delivery.at.toISOString(), means: delivery.means },
    },
    template: template && { steps: template.steps, testedAgainst: template.testedAgainst },
  };
}
export type ConnectorDetail = Awaited<ReturnType<typeof getConnector>>;
