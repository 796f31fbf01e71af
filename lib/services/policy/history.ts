import { z } from "zod";
import { POLICY_NAME, PolicyDocument } from "@/lib/after-sales/policy";
import { authorize, type Staff } from "../actor";
import type { App } from "../app";
import { nameActors } from "../name-actors";
import { parseInput } from "../service-error";
import { POLICY } from "./read";
import { changesBetween } from "./sentences";

const VERSIONS_PER_PAGE = 20;

/** `after` is the last version of the page before. */
const Page = z.object({ after: z.coerce.number().pipe(z.int32().positive()).optional() });

/** The policy's versions, newest first, each with what it changed and who stood behind it. */
export async function listPolicyVersions(app: App, staff: Staff, input: unknown) {
  authorize(staff, "policy.read");
  const { after } = parseInput(Page, input);
  const { workspaceId } = staff;
  const db = app.workspace(workspaceId);
  // One more than is shown, for the oldest of the page to be compared with.
  const rows = await db.document.findMany({
    where: { ...POLICY, version: { lt: after } },
    orderBy: { version: "desc" },
    take: VERSIONS_PER_PAGE + 1,
  });
  const proposals = await db.riskyChange.findMany({
    where: {
      kind: "policy",
      subject: POLICY_NAME,
      status: { in: ["CONFIRMED", "ALONE"] },
      basis: { in: rows.map(({ version }) => version - 1) },
    },
  });
  const people = [...rows.map((row) => row.publishedBy), ...proposals.flatMap((one) => one.closedBy ?? [])];
  const nameOf = await nameActors(app, workspaceId, people);

  const versions = rows
    .slice(0, VERSIONS_PER_PAGE)
    .map(({ version, body, publishedBy, createdAt }, index) => {
      const document = PolicyDocument.parse(body);
      const previous = rows[index + 1];
      const proposal = proposals.find(({ basis }) => basis === version - 1);
      return {
        version,
        document,
        by: nameOf(publishedBy),
        at: createdAt.toISOString(),
        confirmedBy: proposal?.closedBy ? nameOf(proposal.closedBy) : null,
        alone: proposal?.status === "ALONE",
        changes: previous ? changesBetween(PolicyDocument.parse(previous.body), document) : null,
      };
    });
  return { versions, next: rows.length > VERSIONS_PER_PAGE ? String(versions.at(-1)?.version) : null };
}
export type PolicyHistory = Awaited<ReturnType<typeof listPolicyVersions>>;
