import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/axe.ts";
import { pool } from "./support/documents.ts";
import { expect, test } from "./support/fixtures.ts";

test.use({ demo: true });

async function choose(page: Page, item: string): Promise<void> {
  await page.getByRole("button", { name: "Import / export" }).click();
  await page.getByRole("menuitem", { name: item }).click();
}

function upload(page: Page, text: string): Promise<void> {
  const file = { name: "rules.yaml", mimeType: "application/yaml", buffer: Buffer.from(text) };
  return page.getByRole("dialog").locator("input[type=file]").setInputFiles(file);
}

test("an export is edited and imported, with its errors, diff and findings shown first", async ({ page, api }) => {
  await page.goto("/");
  const [download] = await Promise.all([page.waitForEvent("download"), choose(page, "Export as YAML")]);
  const exported = await readFile(await download.path(), "utf8");
  const line = exported.split("\n").indexOf("    priority: 10") + 1;
  await choose(page, "Import a rule file");
  const dialog = page.getByRole("dialog");
  const apply = dialog.getByRole("button", { name: "Apply" });

  await upload(page, exported.replace("priority: 10\n", "priority: high\n"));
  await expect(dialog).toContainText(`Line ${line} rules.0.priority`);
  await expect(apply).toBeDisabled();
  await upload(page, exported);
  await expect(dialog).toContainText("Nothing would change.");

  await api.delete("/reservations/sample-apollo");
  await upload(page, exported.replace("value: Simulink", "value: simulink"));
  await expect(dialog).toContainText("has changed since this file was exported");
  await expect(apply).toBeDisabled();

  await upload(page, exported.replace("value: Simulink", "value: simulink").replace(/^basedOn:.*\n/m, ""));
  await expect(dialog).toContainText("1 added, 1 changed, 0 removed");
  await expect(dialog).toContainText("1 new finding");
  await expectAccessible(page);
  await apply.click();
  await expect(page.getByText("Saved as revision 3.")).toBeVisible();
  await expect(page.getByRole("row", { name: "sample-pace-regressions" })).toContainText("simulink");
});

test("a viewer can preview a file, and open every one of its changes", async ({ colleague }) => {
  const page = await colleague("vic", "viewer");
  await page.goto("/");
  await choose(page, "Import a rule file");
  const lists = Array.from({ length: 251 }, (_, at) => ({ id: `list-${at}`, values: ["ana"] }));
  await upload(page, JSON.stringify({ lists }));
  await page.getByRole("button", { name: "Show more changes (151 left)" }).click();
  await page.getByRole("button", { name: "Show more changes (51 left)" }).click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(251);
  await expect(page.getByRole("button", { name: "Apply" })).toHaveCount(0);
});

test("the samples go in one step, and leave a real pool", async ({ page, api }) => {
  await api.put("/pools", { pools: [...(await api.get("/pools")).pools, pool("MATLAB", 10)] });
  await page.goto("/");
  await page.getByRole("button", { name: "Remove samples" }).click();
  await expect(page.getByRole("button", { name: "Remove samples" })).toBeHidden();
  expect(await api.get("/policy")).toMatchObject({
    rules: [],
    reservations: [],
    checks: [],
    pools: [{ vendor: "MLM" }],
  });
});
