import { expect, it } from "vitest";
import { eventually, openDemo } from "@/test/harness";
import { APPROVALS_PER_PAGE, listApprovals } from "./list";

const idsOf = (page) => page.rows.map((row) => row.id);

it("shows the queue to the roles that may read it, in their own workspace only", async () => {
  const t = await openDemo();
  const approval = await t.pendingApproval(await t.ask({ order_id: (await t.order([9000])).id }));

  for (const who of [t.staff.lead, t.staff.admin, t.staff.finance]) {
    expect(idsOf(await listApprovals(t.app, who, {}))).toEqual([approval.id]);
  }
  for (const who of [t.staff.agent, t.staff.auditor, t.program]) {
    await expect(listApprovals(t.app, who, {})).rejects.toMatchObject({ code: "forbidden" });
  }
  const other = await t.app.db.workspace.create({ data: { name: "Other" } });
  const stranger = { ...t.staff.lead, workspaceId: other.id };
  expect(idsOf(await listApprovals(t.app, stranger, {}))).toEqual([]);
  await expect(listApprovals(t.app, stranger, { after: approval.id })).rejects.toMatchObject({
    code: "invalid",
  });
});

it("pages by deadline, and loses no request when the page's last is decided", async () => {
  const t = await openDemo();
  const order = await t.order([9000]);
  const total = APPROVALS_PER_PAGE + 3;
  await Promise.all(Array.from({ length: total }, () => t.ask({ order_id: order.id })));
  await eventually(async () => expect(await t.app.db.approval.count()).toBe(total));

  // All share one deadline but the newest, which has less time.
  const approvals = await t.app.db.approval.findMany({ orderBy: { id: "asc" } });
  const urgent = approvals.pop();
  await t.app.db.approval.updateMany({ data: { expiresAt: urgent.expiresAt } });
  await t.app.db.approval.update({ where: { id: urgent.id }, data: { expiresAt: urgent.createdAt } });

  const first = await listApprovals(t.app, t.staff.lead, {});
  const last = approvals.find(({ id }) => id === first.next);
  await t.decide(t.staff.lead, last, { kind: "reject", reason: "No." });
  const second = await listApprovals(t.app, t.staff.lead, { after: first.next });

  expect([...idsOf(first), ...idsOf(second)]).toEqual([urgent, ...approvals].map(({ id }) => id));
  expect(second.next).toBeNull();
  const decided = await listApprovals(t.app, t.staff.lead, { tab: "decided" });
  expect(decided.rows).toMatchObject([{ id: last.id, status: "REJECTED" }]);
  expect(idsOf(await listApprovals(t.app, t.staff.lead, { tab: "decided", after: last.id }))).toEqual([]);
});
