import { z } from "zod";
import { Identifier } from "@/lib/core/identifier";
import type { App } from "../app";
import { parseInput } from "../service-error";
import type { Origin } from "../webhooks/receive";
import { claimCode, ownerOf, unlinkAccount } from "./accounts";
import { consoleLink, requireChannel } from "./channel";
import { answerPerson } from "./start";

const Command = z.object({ account: Identifier, name: Identifier, text: z.string().default("") });
type Command = z.infer<typeof Command>;

/** A person has typed our command at the provider: `link CODE`, or `unlink`. */
export async function takeCommand(app: App, origin: Origin, value: unknown): Promise<void> {
  const command = parseInput(Command, value);
  await requireChannel(app, origin);
  const text = await obey(app, origin, command);
  await answerPerson(app, origin, command.account, { text, url: consoleLink(app, "/account") });
}

async function obey(app: App, { workspaceId, connector }: Origin, command: Command): Promise<string> {
  const { account, name } = command;
  const [verb, code] = command.text.trim().toLowerCase().split(/\s+/);
  const owner = await ownerOf(app.workspace(workspaceId), connector, account);

  if (verb === "unlink" && owner) {
    await unlinkAccount(app, owner, { connector });
    return `This account is no longer linked to ${owner.name}.`;
  }
  if (owner) return `This account is linked to ${owner.name}. To undo that, give the command with “unlink”.`;
  if (verb !== "link" || !code) return "This account is not linked. Get a code from your account’s page.";

  const person = await claimCode(app, { workspaceId, connector, account, name }, code);
  return person
    ? `One step is left: ${person.name} confirms this account in Countersign. If that is not you, tell an admin.`
    : "That code is wrong, used or too old. Get a new one from your account’s page.";
}
