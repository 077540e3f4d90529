import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/axe.ts";
import { choose } from "./support/choose.ts";
import { expect, test } from "./support/fixtures.ts";

const REPORT = `Flexible License Manager status on Mon 3/1/2027 09:00
License server status: 27000@lic1
Vendor daemon status (on lic1):
    acme: UP v11.19.0
    beta: UP v11.19.0
Feature usage info:
Users of solver:  (Total of 10 licenses issued;  Total of 6 licenses in use)
Users of mesher:  (Total of 4 licenses issued;  Total of 0 licenses in use)
Users of viewer:  (Uncounted, node-locked)
<b>a stray line</b>`;

const inventory = (server: object) => ({
  pools: [{ vendor: "acme", feature: "solver", servers: [{ host: "lic1", port: 27000, total: 5, ...server }] }],
});

async function chooseFile(page: Page, name: string, text: string) {
  const file = { name, mimeType: "text/plain", buffer: Buffer.from(text) };
  await page.getByRole("dialog").locator("input[type=file]").setInputFiles(file);
}

test.describe("a status report", () => {
  test.beforeEach(async ({ page, api }) => {
    await api.put("/pools", inventory({ limit: 8 }));
    await page.goto("/servers");
    await page.getByRole("button", { name: "Import status report" }).click();
  });

  test("is previewed, asks for a vendor, and merges without losing limits or prices", async ({ page, api }) => {
    const dialog = page.getByRole("dialog");
    await dialog.getByRole("textbox", { name: "Status report" }).fill(REPORT);
    await expectAccessible(page);
    await dialog.getByRole("button", { name: "Preview" }).click();
    await expect(dialog.getByRole("row", { name: /solver/ })).toContainText(/acme.*6 \/ 10was 0 \/ 5Updated/);
    await expect(dialog.getByRole("row", { name: /mesher/ })).toContainText("Left out");
    await expect(dialog.getByText("<b>a stray line</b>")).toBeVisible();
    await expect(dialog.getByText(/viewer .* is uncounted/)).toBeVisible();
    await expectAccessible(page);

    await dialog.getByRole("combobox", { name: "Vendor of mesher" }).fill("be");
    await page.getByRole("option", { name: "beta" }).click();
    await expect(dialog.getByRole("row", { name: /mesher/ })).toContainText(/beta.*New pool/);
    await api.put("/pools", inventory({ limit: 8, costPerSeatHour: 2 }));
    await dialog.getByRole("button", { name: "Merge into inventory" }).click();
    await expect(page.getByText("Report merged: 2 changes.")).toBeVisible();
    expect((await api.get("/pools")).pools).toMatchObject([
      { feature: "solver", servers: [{ total: 10, consumed: 6, limit: 8, costPerSeatHour: 2 }] },
      { vendor: "beta", feature: "mesher" },
    ]);
    await expect(page.getByText("mesher").first()).toBeVisible();
  });

  test("is refused if it is none, and asks for a server that it does not name", async ({ page }) => {
    await chooseFile(page, "notes.txt", "Dear all");
    await expect(page.getByRole("alert")).toHaveText(/^This is not a status report[^.]*\.[^.]*\.$/);
    await chooseFile(page, "part.txt", "Users of solver:  (Total of 7 licenses issued;  Total of 1 license in use)");
    await page.getByLabel("Which server is this report from?").fill("27000@lic1");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog").getByRole("row", { name: /solver/ })).toContainText("1 / 7");
  });

  test("shows the pool that it has added", async ({ page }) => {
    await chooseFile(page, "lmstat.txt", REPORT.replaceAll("solver", "zipper"));
    await page.getByRole("dialog").getByRole("combobox").first().fill("acme");
    await page.keyboard.press("Tab");
    await page.getByRole("button", { name: "Merge into inventory" }).click();
    await expect(page.getByRole("heading", { name: "acme:zipper" })).toBeVisible();
  });
});

test.describe("a history", () => {
  test.beforeEach(async ({ page, api }) => {
    await api.put("/pools", inventory({ consumed: 5 }));
    await page.goto("/simulator");
    await page.getByRole("button", { name: "New workload" }).first().click();
    await page.getByRole("menuitem", { name: "Import history" }).click();
  });

  test("in CSV is mapped, asks what is ambiguous, and becomes a workload", async ({ page, api }) => {
    const dialog = page.getByRole("dialog");
    const submit = dialog.getByRole("button", { name: "Import", exact: true });
    await expectAccessible(page);
    await chooseFile(
      page,
      "march.csv",
      "When;Tool;User;Minutes\n03/04/2027 09:00;solver;ana;30\n03/04/2027 10:00;mesher;bo;\nsoon;x;cy;",
    );
    await expect(submit).toBeDisabled();
    await expectAccessible(page);
    await choose(page, "Feature", "Tool");
    await dialog.getByRole("combobox", { name: "Time zone of the file" }).fill("Tokyo");
    await page.getByRole("option", { name: "Asia/Tokyo" }).click();
    await submit.click();

    await choose(page, "Date order", "Day first");
    await submit.click();
    await dialog.getByRole("combobox", { name: "Vendor of mesher" }).fill("beta");
    await submit.click();

    await expect(dialog.getByText(/^2 requests, from/)).toBeVisible();
    await expect(dialog.getByRole("row", { name: /beta:mesher/ })).toContainText("Not in the inventory");
    await expect(dialog.getByText("soon;x;cy;")).toBeVisible();
    await expectAccessible(page);
    await dialog.getByRole("button", { name: "Use this workload" }).click();
    await expect(dialog).toBeHidden();
    expect(JSON.stringify(await api.get("/workloads"))).toMatch(/march\.csv.*2027-04-03T00:00:00/);
    await expect(page.getByText("march.csv").first()).toBeVisible();
  });

  test("in a debug log needs no mapping, and anything else is refused before it is sent", async ({ page }) => {
    await chooseFile(page, "notes.txt", "hello");
    await expect(page.getByRole("alert")).toContainText("This is not a history");
    await chooseFile(page, "acme.log", '9:00:00 (acme) OUT: "solver" ana@n01');
    await expect(page.getByLabel("Workload name")).toBeFocused();
    await page.keyboard.press("Enter");
    await page.getByLabel("Date of the first line").fill("2027-03-01");
    await page.keyboard.press("Enter");
    await expect(page.getByText(/^1 request, from .*09:00/)).toBeVisible();
    await expect(page.getByText("This source does not record: user groups, queue, project.")).toBeVisible();
  });
});
