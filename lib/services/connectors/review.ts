import { isDeepStrictEqual } from "node:util";
import { dutiesWithin } from "@/lib/after-sales/duties";
import { DUTIES } from "@/lib/after-sales/operations";
import type { ConnectorConfig } from "@/lib/connectors/document/connector-document";
import { writeYaml } from "@/lib/platform/structured-text";
import { type Actor, authorize } from "../actor";
import type { App } from "../app";
import { parseInput } from "../service-error";
import { diffTexts } from "./diff";
import { Draft, requireSound } from "./draft";
import { dutiesHeldBy } from "./duties";
import { findConnector, findText } from "./find";
import { grantWanted } from "./grant";
import { secretFaults, secretStandings } from "./secret-needs";

/** What publishing a text would do, in words and line by line. `replaces` is the version that it is compared with. */
export async function reviewDraft(app: App, actor: Actor, input: unknown) {
  authorize(actor, "connectors.edit");
  const { connector, text } = parseInput(Draft, input);
  const { workspaceId } = actor;
  const { body, config, risks } = requireSound(text);
  const latest = await findConnector(app, workspaceId, connector);
  const [before, held, secrets, grant] = await Promise.all([
    findText(app, workspaceId, connector, latest.version),
    dutiesHeldBy(app, workspaceId, connector),
    secretStandings(app, workspaceId, connector, config),
    grantWanted(app, workspaceId, connector, config),
  ]);
  const lost = held.filter((duty) => !dutiesWithin(config).includes(duty)).map((duty) => DUTIES[duty]);

  return {
    replaces: latest.version,
    diff: diffTexts(before, writeYaml(body)),
    changes: [...changesOf(latest.config, config)],
    warnings: [
      ...lost.map(
        ({ title, needs }) => `It has the duty “${title}”, which fails without ${needs.join(" and ")}.`,
      ),
      ...secretFaults(secrets).map((fault) => `${fault} Whatever needs it fails until you enter it.`),
      ...(grant ? [`${grant} is a private address, which it has not been allowed to reach.`] : []),
      ...openingsOf(latest.config, config),
      ...risks.map(({ message }) => `${message}.`),
    ],
  };
}
export type Review = Awaited<ReturnType<typeof reviewDraft>>;

function* changesOf(before: ConnectorConfig, after: ConnectorConfig): Generator<string> {
  const differs = (part: (config: ConnectorConfig) => unknown) =>
    !isDeepStrictEqual(part(before), part(after));
  const { url } = after.protocol;
  if (differs(({ protocol }) => protocol.url))
    yield `New runs go to ${typeof url === "string" ? url : `the address in the secret ${url.secret}`}.`;
  if (differs(({ identity }) => identity)) yield "It signs in differently.";

  const had = Object.keys(before.mapping.operations);
  const has = Object.keys(after.mapping.operations);
  const operations = {
    Adds: has.filter((name) => !had.includes(name)),
    Changes: has.filter((name) => had.includes(name) && differs(({ mapping }) => mapping.operations[name])),
    Removes: had.filter((name) => !has.includes(name)),
  };
  for (const [verb, names] of Object.entries(operations)) {
    if (names.length > 0) yield `${verb} ${names.join(", ")}.`;
  }
  if (
    differs(({ mapping: { shapes, rules, error }, parameters }) => [shapes, rules, error, parameters.values])
  )
    yield "Changes what all of its operations share.";
  if (differs(({ protocol, mapping }) => [protocol.webhooks, mapping.events]))
    yield "Changes how webhooks are read.";
  if (differs(({ protocol }) => protocol.egress)) yield "Changes what it may reach, for runs in flight too.";
  if (differs(({ parameters: { values, ...limits } }) => limits)) yield "Changes its timeouts or limits.";
}

/** What it would be allowed that it is not now. */
function* openingsOf({ protocol: before }: ConnectorConfig, { protocol: after }: ConnectorConfig) {
  for (const range of after.egress.private.filter((each) => !before.egress.private.includes(each)))
    yield `It may then reach ${range}, on your private network.`;
  if (after.staging && !(before.staging && isDeepStrictEqual(before.url, after.url)))
    yield "It counts as a staging system, where the test pane may move money with no approval.";
}
