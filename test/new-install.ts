import { expect } from "vitest";
import { REST_DOCUMENT } from "@/lib/after-sales/templates/rest-shop";
import { addUser } from "@/lib/platform/accounts/users";
import { claimDatabase, prepareWorkspace } from "@/lib/services/install";
import { readChecklist } from "@/lib/services/set-up/checklist";
import { API_KEY, openShop } from "@/sandbox/shop-fixture";
import { connect, pointedAt } from "./connect";
import { eventually, openTestApp } from "./harness";

/** A real install with its first admin, a worker, and nothing connected. */
export async function openNewInstall() {
  const harness = await openTestApp();
  const { app } = harness;
  await claimDatabase(app, { demo: false });
  const workspaceId = await prepareWorkspace(app);
  const user = { email: "noor@shop.example", name: "Noor", role: "admin" };
  const id = await app.db.$transaction((tx) =>
    addUser(tx, workspaceId, { ...user, passwordHash: "" }, "test"),
  );
  const admin = { kind: "staff", workspaceId, id, ...user };
  await harness.startWorker();

  const checklist = () => readChecklist(app, admin);
  return {
    ...harness,
    workspaceId,
    admin,
    checklist,
    /** Waits for a step to stand so, with these words among its findings, and returns it. */
    untilStep: (name: string, state: string, words = "") =>
      eventually(async () => {
        const step = (await checklist()).steps[name];
        const said = step.findings.map(({ text }) => text).join("\n");
        expect([step.state, said]).toEqual([state, expect.stringContaining(words)]);
        return step;
      }),
    async connectShop() {
      const shop = await openShop();
      await connect({ app, workspaceId }, "shop", pointedAt(REST_DOCUMENT, `${shop.url}/api`), {
        api_key: API_KEY,
      });
      return shop;
    },
  };
}
