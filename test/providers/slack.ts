import { SLACK } from "@/lib/after-sales/templates/slack";
import { pointedAt } from "../connect";
import { jsonServer } from "./json-server";
import { slackWorkspace } from "./slack-workspace";

/** A mock of Slack for one test, with the template pointed at it. */
export async function openSlack() {
  const { handle, ...workspace } = slackWorkspace(SLACK.document.parameters.values.channel);
  const server = await jsonServer(handle);
  return { ...server, ...workspace, document: pointedAt(SLACK.document, `${server.url}/api`) };
}
