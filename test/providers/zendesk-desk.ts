import { expect } from "vitest";
import { receiveEvent } from "@/lib/services/webhooks/receive";
import { connect } from "../connect";
import { eventually, openDemo } from "../harness";
import { openZendesk } from "./zendesk";

export const ADA = "ada@example.com";

/** The demo, with Zendesk as its helpdesk. */
export async function openDesk(options = {}) {
  const t = await openDemo(options);
  const zendesk = await openZendesk();
  await connect(t, "desk", zendesk.document, zendesk.secrets);

  const deliver = ({ body, headers }, connector = "desk") =>
    receiveEvent(t.app, { workspace: t.workspaceId, connector }, body, headers);
  const runsOf = (workflow: string) => t.app.db.run.findMany({ where: { workflow }, orderBy: { id: "asc" } });

  /** Until no run has anything to do, and none has gone to a person. */
  const untilQuiet = () =>
    eventually(async () => {
      const where = { standing: { in: ["working", "needs_human"] } };
      expect(await t.app.db.run.findMany({ where, select: { step: true, setback: true } })).toEqual([]);
    });

  async function announce(ticket) {
    await deliver(zendesk.delivery(ticket));
    await untilQuiet();
    return ticket;
  }

  return {
    ...t,
    zendesk,
    deliver,
    runsOf,
    untilQuiet,
    announce,
    write: (...args) => announce(zendesk.openTicket(...args)),
    reply(ticket, ...args) {
      zendesk.comment(ticket, ...args);
      return announce(ticket);
    },
    /** The one refund run that there is, once it has come to this status. */
    async untilRefund(status: string) {
      await eventually(async () => expect(await runsOf("refund")).toMatchObject([{ status }]));
      return (await runsOf("refund"))[0];
    },
  };
}
