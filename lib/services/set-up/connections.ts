import { DUTIES, type Duty } from "@/lib/after-sales/operations";
import { TEMPLATES, templateCalled } from "@/lib/after-sales/templates";
import type { Template } from "@/lib/after-sales/templates/template";
import { vaultName } from "@/lib/connectors/identity/keyring";
import { Report } from "@/lib/connectors/traffic/report";
import { jsonText } from "@/lib/core/json-text";
import type { App } from "../app";
import { secretStandings } from "../connectors/secret-needs";
import type { NextMove } from "./finding";

/** A worker writes its reports every 30 s, so one this old is from a worker that has gone. */
const REPORT_LIFE_MS = 90_000;

const StoredReport = jsonText(Report);

/** Health is what the workers last saw, so that no page waits on a provider that hangs. */
async function readConnection(app: App, workspaceId: string, name: string) {
  const db = app.workspace(workspaceId);
  const { version, config } = await app.connectors.require(workspaceId, name);
  const [switchedOn, published, secrets, reports] = await Promise.all([
    app.switchboard.switchedOn(workspaceId),
    db.document.findFirstOrThrow({
      where: { kind: "connector", name, version },
      select: { createdAt: true },
    }),
    db.secret.findMany({
      where: { name: { startsWith: vaultName(name, "") } },
      select: { updatedAt: true },
    }),
    db.connectorReport.findMany({
      where: { connector: name, at: { gt: new Date(Date.now() - REPORT_LIFE_MS) } },
    }),
  ]);

  const changes = [published.createdAt, ...secrets.map((secret) => secret.updatedAt)];
  const [health] = reports
    .flatMap(({ report }) => StoredReport.parse(report).health ?? [])
    .filter(({ atMs }) => changes.every((change) => atMs >= change.getTime()))
    .sort((a, b) => b.atMs - a.atMs);

  const unset = (await secretStandings(app, workspaceId, name, config)).filter(({ isSet }) => !isSet);

  return {
    name,
    version,
    config,
    template: templateCalled(config.template),
    title: config.title,
    on: switchedOn.includes(name),
    missingSecrets: unset.filter(({ optional }) => !optional).map(({ label }) => label),
    lacksWebhookSecret: unset.some((secret) => secret.name === config.protocol.webhooks?.secret.secret),
    isWatched: reports.length > 0,
    /** The latest check since its document or a secret last changed. */
    health,
  };
}
export type Connection = Awaited<ReturnType<typeof readConnection>>;

export async function readConnections(app: App, workspaceId: string): Promise<Connection[]> {
  const names = await app.connectors.names(workspaceId);
  return Promise.all(names.map((name) => readConnection(app, workspaceId, name)));
}

export function openConnection({ name, title }: Connection): NextMove {
  return { label: `Open ${title}`, href: `/connectors/${name}` };
}

export function templatesFor(duty: Duty): Template[] {
  return TEMPLATES.filter(({ document }) =>
    DUTIES[duty].needs.every((name) => name in document.mapping.operations),
  );
}

export function startFrom({ document }: Template): NextMove {
  return { label: `Connect ${document.title}`, href: `/connectors/new?template=${document.template}` };
}
