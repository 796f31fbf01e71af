import { expect, it } from "vitest";
import { openTestApp } from "@/test/harness";

it("reads a moment as that moment, whatever the server's time zone", async () => {
  const { app } = await openTestApp();
  expect(await app.db.$queryRaw`SELECT to_timestamp(0) AS moment`).toEqual([{ moment: new Date(0) }]);
});
