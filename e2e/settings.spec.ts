import { expect, type Page, test } from "@playwright/test";
import { passesTheTest, startModel } from "../test/models/server";
import { expectAccessible } from "./expect-accessible";
import { type Product, startProduct } from "./product";
import { signIn } from "./staff";

test.use({ actionTimeout: 20_000 });

let product: Product;
let admin: Page;

test.beforeAll(async ({ browser }) => {
  product = await startProduct();
  admin = await signIn(browser, product, "admin");
});

test.afterAll(async ({ browser }) => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  await product?.stop();
});

const press = (name: string) => admin.getByRole("button", { name, exact: true }).click();

test("an admin tests a model, saves it, and sees what it has used", async () => {
  const model = await startModel("anthropic", passesTheTest);
  try {
    await admin.goto("/settings");
    await admin.getByLabel("Provider").selectOption("Ollama");
    await expect(admin.getByLabel("Address")).toHaveValue("http://127.0.0.1:11434/v1");
    await admin.getByLabel("Provider").first().selectOption("Anthropic");
    await admin.getByLabel("Address").fill(model.draft.base_url);
    await admin.getByLabel("Model name").fill(model.draft.model);
    await admin.getByLabel("Context window").fill("32000");
    await admin.getByLabel("Input price").fill("5");
    await admin.getByLabel("Output price").fill("25");
    await press("Save");
    await expect(admin.getByText("This provider needs a key")).toBeVisible();

    await admin.getByLabel("API key").fill("sk-wrong");
    await press("Test the model");
    await expect(admin.getByText("refused the key")).toBeVisible();
    await admin.getByLabel("API key").fill(model.draft.key);
    await press("Save");
    await expect(admin.getByText("Saved.", { exact: true })).toBeVisible();
    await expect(admin.getByLabel("API key")).toHaveValue("");

    await admin.reload();
    await press("Test the model");
    await expectAccessible(admin, "called a tool and used its result");
    await expect(admin.getByText(/^USD 0\.00\d+$/)).toBeVisible();
    expect(await admin.content()).not.toContain(model.draft.key);
  } finally {
    model.close();
  }
});

test("an admin writes, changes and removes a help article", async () => {
  await admin.goto("/articles");
  await admin.getByRole("link", { name: "New article" }).click();
  await admin.getByLabel("Title").fill("Gift wrap");
  await admin.getByLabel("Text", { exact: true }).fill("We wrap gifts **free of charge**.");
  await expect(admin.getByRole("region", { name: "Preview" }).locator("strong")).toHaveText("free of charge");
  await press("Publish");
  await expectAccessible(admin, "Version 1 is published.");

  await admin.getByLabel("Title").fill("Gift wrapping");
  await press("Publish");
  await expect(admin.getByText("Version 2 is published.")).toBeVisible();
  const row = admin.getByRole("link", { name: /Gift wrapping/ });
  await expect(row).toBeVisible();
  await press("Remove");
  await press("Remove the article");
  await expect(row).toHaveCount(0);
});
