import { expect, it } from "vitest";
import { claimDatabase, prepareWorkspace } from "@/lib/services/install";
import { refusal, runCommand } from "@/test/command";
import { openTestApp } from "@/test/harness";
import { mockModel } from "@/test/models/chat";
import { passesTheTest } from "@/test/models/server";

it("saves a model that passes its test, and changes only what it is told to", {
  timeout: 120_000,
}, async () => {
  const { app, variables } = await openTestApp();
  await claimDatabase(app, { demo: false });
  await prepareWorkspace(app);
  const { draft } = await mockModel("deepseek", passesTheTest);
  const model = (MODEL_API_KEY, ...args) => runCommand({ ...variables, MODEL_API_KEY }, ["model", ...args]);
  const choose = ["--provider", "deepseek", "--url", draft.base_url, "--name", "one", "--test"];

  expect(await model("sk-wrong", ...choose)).toEqual(refusal("refused the key"));
  expect(await model(draft.key, ...choose)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("read by one"),
  });
  expect(await model(undefined, "--window", "9000", "--day-usd", "3", "--test")).toMatchObject({ code: 0 });

  const versions = await app.db.document.findMany({ where: { kind: "model" }, orderBy: { version: "asc" } });
  expect(versions.map(({ body }) => body)).toMatchObject([
    { server: { model: "one", context_window: 64_000 }, caps: { day_usd: 50 } },
    { server: { model: "one", context_window: 9000 }, caps: { day_usd: 3 } },
  ]);
});
