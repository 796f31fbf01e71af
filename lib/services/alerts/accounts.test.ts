import { expect, it } from "vitest";
import { openDesk, openSlackDesk } from "@/test/alerts";
import { abandonLink, beginLink, confirmLink, unlinkAccount, viewAccount } from "./accounts";

async function openLinking() {
  const t = await openSlackDesk();
  const { app, workspaceId } = t;
  return {
    ...t,
    begin: async (person) => (await beginLink(app, person)).command,
    confirm: (person, account: string) => confirmLink(app, person, { account }),
    view: (person) => viewAccount(app, person),
    audited: async () =>
      (await t.eventsOf(workspaceId))
        .filter(({ type }) => type.startsWith("account."))
        .map(({ type, data }) => [type, data]),
  };
}

it("links an account that has sent the code and been confirmed, and unlinks it, on the record", async () => {
  const t = await openLinking();
  const { lead } = t.staff;
  const command = await t.begin(lead);
  await expect(t.confirm(lead, "U0LEAD")).rejects.toMatchObject({ code: "conflict" });

  expect(await t.say("U0LEAD", command.toLowerCase())).toContain(`${lead.name} confirms this account`);
  expect(await t.view(lead)).toMatchObject({ links: [], claimant: { account: "U0LEAD", name: "@u0lead" } });
  await t.confirm(lead, "U0LEAD");
  expect(await t.view(lead)).toMatchObject({
    links: [{ title: "Slack", account: "U0LEAD" }],
    claimant: null,
  });

  await unlinkAccount(t.app, t.staff.lead2, { connector: "slack" });
  expect((await t.view(lead)).links).toHaveLength(1);
  await unlinkAccount(t.app, lead, { connector: "slack" });
  expect((await t.view(lead)).links).toEqual([]);
  expect(await t.say("U0LEAD", command)).toContain("wrong, used or too old");
  const record = { connector: "slack", account: "U0LEAD", by: `staff:${lead.id}` };
  expect(await t.audited()).toEqual([
    ["account.linked", record],
    ["account.unlinked", record],
  ]);
  const code = command.split(" ").at(-1);
  expect(JSON.stringify(await t.alertRuns()).toUpperCase()).not.toContain(code);
});

it("links nobody who has only got hold of a code", async () => {
  const t = await openLinking();
  const { lead, lead2 } = t.staff;
  const command = await t.begin(lead);
  await t.say("U0OTHER", command);
  expect(await t.say("U0LEAD", command)).toContain("wrong, used or too old");
  await expect(t.confirm(lead, "U0LEAD")).rejects.toMatchObject({ code: "conflict" });
  await expect(t.confirm(lead2, "U0OTHER")).rejects.toMatchObject({ code: "conflict" });
  await abandonLink(t.app, lead);
  await expect(t.confirm(lead, "U0OTHER")).rejects.toMatchObject({ code: "conflict" });
  expect(await t.app.db.linkedAccount.count()).toBe(0);
});

it("takes no code that has been replaced or has run out", async () => {
  const t = await openLinking();
  const { lead } = t.staff;
  const [first, second] = [await t.begin(lead), await t.begin(lead)];
  expect(await t.say("U0LEAD", first)).toContain("wrong, used or too old");
  await t.say("U0LEAD", second);
  await t.app.db.linkCode.updateMany({ data: { expiresAt: new Date(Date.now() - 60_000) } });
  expect(await t.say("U0LEAD", second)).toContain("wrong, used or too old");
  await expect(t.confirm(lead, "U0LEAD")).rejects.toMatchObject({ code: "conflict" });
});

it("gives an account to one person, until its owner unlinks it from Slack", async () => {
  const t = await openLinking();
  const { lead, lead2 } = t.staff;
  await t.say("U0ONE", await t.begin(lead2));
  await t.link(lead, "U0ONE");
  await expect(t.confirm(lead2, "U0ONE")).rejects.toThrow("is linked to someone else");
  expect(await t.say("U0ONE", "/countersign")).toContain(`linked to ${lead.name}`);
  expect(await t.say("U0ONE", "/countersign unlink")).toContain("no longer linked");
  expect(await t.app.db.linkedAccount.count()).toBe(0);
});

it("gives no code to a role that does not decide, or where nothing takes decisions", async () => {
  const t = await openDesk();
  await expect(beginLink(t.app, t.staff.finance)).rejects.toMatchObject({ code: "forbidden" });
  await expect(beginLink(t.app, t.staff.lead)).rejects.toMatchObject({ code: "unavailable" });
});
