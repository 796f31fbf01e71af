import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { findBreak } from "@/lib/core/event-chain";
import { openTestApp } from "@/test/harness";
import { appendEvent } from "./audit";

it("chains events that race for a new stream, and keeps another workspace out of it", async () => {
  const { db } = (await openTestApp()).app;
  const [own, other] = await db.workspace.createManyAndReturn({ data: [{ name: "Own" }, { name: "Other" }] });
  const streamId = randomUUID();
  const append = (workspaceId: string, count: number) =>
    db.$transaction((tx) =>
      appendEvent(tx, { workspaceId, streamId }, { type: "test.done", data: { count } }),
    );

  await Promise.all(Array.from({ length: 8 }, (_, count) => append(own.id, count)));
  await expect(append(other.id, 8)).rejects.toThrow("another workspace's");

  const rows = await db.event.findMany({ where: { streamId }, orderBy: { sequence: "asc" } });
  const events = rows.map((row) => ({ ...row, atMs: row.at.getTime() }));
  expect(events).toHaveLength(8);
  expect(findBreak(streamId, events, await db.streamHead.findUnique({ where: { streamId } }))).toBeNull();
});
