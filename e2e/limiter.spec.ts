import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { expectAccessible } from "./support/axe.ts";
import { choose } from "./support/choose.ts";
import { expect, test } from "./support/fixtures.ts";
import { goTo } from "./support/navigation.ts";

const field = (page: Page, category: string, label: string): Locator =>
  page.getByRole("group", { name: new RegExp(`^${category}`) }).getByLabel(label, { exact: true });
const line = (page: Page): Locator => page.getByRole("figure", { name: "The lsb.params line" });
const row = (page: Page, policy: string, user: string): Locator =>
  page
    .getByRole("region", { name: `Waits and refusals: ${policy}` })
    .getByRole("row", { name: user })
    .getByRole("cell");

test.beforeEach(({ page }) => page.goto("/limiter"));

test("the sentence and the line follow each key, and defaults stay out of the line", async ({ page }) => {
  await expect(field(page, "QUERY", "Nominal")).toHaveAttribute("placeholder", "50 (default)");
  await field(page, "QUERY", "Max").fill("20");
  await expect(field(page, "QUERY", "Nominal")).toHaveAttribute("placeholder", "20 (default)");
  await expect(line(page)).toHaveText('PROXYD_POLICIES="QUERY[max=20]"');

  await field(page, "QUERY", "Nominal").fill("25");
  await expect(page.getByText("QUERY has nominal=25, which is above its max of 20")).toBeVisible();
  await expectAccessible(page);

  await field(page, "QUERY", "Max").fill("50");
  await field(page, "QUERY", "Nominal").fill("15");
  await field(page, "QUERY", "Throttle (ms)").fill("100");
  await page.getByLabel("Daemons").fill("3");
  const query = page.getByRole("group", { name: "QUERY" });
  await expect(query).toContainText("The first 15 queries start at once, then one every 100 ms, up to 50");
  await expect(query).toContainText("Each of the 3 daemons starts 5 at once, then one every 300 ms");
});

test("a pasted line fills the form, or says where it is wrong", async ({ page }) => {
  const paste = page.getByLabel("Or paste a line or a file");
  await paste.fill('PROXYD_POLICIES="QUERY[mux=5]"');
  await expect(page.getByText('Line 1, column 24: "mux" is not an attribute')).toBeVisible();
  await paste.fill('PROXYD_POLICIES="SUBMISSION[ MAX=200 ]"');
  await expect(field(page, "SUBMISSION", "Max")).toHaveValue("200");
});

test("a file comes back with only that setting changed", async ({ page }) => {
  const file = (value: string): Buffer =>
    Buffer.from(
      `Begin Parameters\r\n# caf\xe9\r\nMAX_CONCURRENT_QUERY=80\r\nPROXYD_POLICIES = "${value}" # ours\r\nEnd Parameters\r\n`,
      "latin1",
    );
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "lsb.params", mimeType: "text/plain", buffer: file("query[MAX=60]") });
  await expect(page.getByLabel("MAX_CONCURRENT_QUERY")).toHaveValue("80");
  await field(page, "QUERY", "Max").fill("90");
  const button = page.getByRole("button", { name: "Download lsb.params" });
  await expect(button).toBeDisabled();
  await field(page, "QUERY", "Max").fill("70");
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  expect(readFileSync(await download.path())).toEqual(file("QUERY[max=70]"));
  await expect(page.getByText("Put the file in place, then run badmin reconfig.")).toBeVisible();
});

test("a pasted file keeps its CRLF and outlasts a visit elsewhere, until text that fails takes its place", async ({
  page,
  context,
}) => {
  const file = (max: number): string => `Begin Parameters\r\nPROXYD_POLICIES="QUERY[max=${max}]"\r\nEnd Parameters\r\n`;
  const paste = page.getByLabel("Or paste a line or a file");
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await paste.click();
  await page.evaluate((text) => navigator.clipboard.writeText(text), file(60));
  await paste.press("ControlOrMeta+v");
  await field(page, "QUERY", "Max").fill("70");
  await goTo(page, "Simulator");
  await expect(paste).toBeHidden();
  await page.goBack();

  const button = page.getByRole("button", { name: "Download lsb.params" });
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  expect(readFileSync(await download.path(), "utf8")).toBe(file(70));
  await paste.fill('PROXYD_POLICIES="QUERY[mux=5]"');
  await expect(button).toBeHidden();
});

test("two policies meet the same workload side by side", async ({ page }) => {
  await page.getByLabel("Or paste a line or a file").fill("QUERY[max=50 nominal=15 throttle=100]");
  await expect(row(page, "The saved policy", "user1").nth(2)).not.toHaveText("0");
  await choose(page, "Compare with", "LSF's defaults");
  await expect(row(page, "This policy", "user1").nth(2)).toHaveText("0");
  await expect(row(page, "LSF's defaults", "user1").nth(2)).not.toHaveText("0");
  await page.getByRole("button", { name: "Adjust the workload" }).click();
  await expectAccessible(page);

  await page.getByLabel("Heavy user's requests a second").fill("10");
  await expect(row(page, "LSF's defaults", "Everyone").nth(2)).toHaveText("0");
  await choose(page, "Workload", "Administrators past the maximum");
  await expect(row(page, "This policy", "root").nth(2)).toHaveText("0");
});

test("a saved policy is enforced, and an earlier one can be brought back", async ({ page, api }) => {
  const save = page.getByRole("button", { name: "Save policy" });
  await field(page, "OTHER", "Max").fill("7");
  await save.click();
  await expect(save).toBeDisabled();
  await field(page, "OTHER", "Max").fill("8");
  await page.getByText("Guard Usher's API with this policy").click();
  await save.click();
  await expect(page.getByRole("columnheader", { name: "In use" })).toBeVisible();
  await page.reload();
  await expect(field(page, "OTHER", "Max")).toHaveValue("8");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Load revision 1 into the form" }).click();
  await save.click();
  await expect
    .poll(() => api.get("/limiter/settings"))
    .toMatchObject({ revision: 3, settings: { policy: { OTHER: { max: 7 } }, enforce: false } });
});

test("a save never silently overwrites another admin's", async ({ page, api }) => {
  await field(page, "QUERY", "Max").fill("60");
  await api.put("/limiter/settings", { policy: { OTHER: { max: 5 } } });
  await page.getByRole("button", { name: "Save policy" }).click();
  await page.getByRole("button", { name: "Add my changes to theirs" }).click();
  await page.getByRole("button", { name: "Save policy" }).click();
  await expect
    .poll(() => api.get("/limiter/settings"))
    .toMatchObject({ revision: 2, settings: { policy: { QUERY: { max: 60 }, OTHER: { max: 5 } } } });
});

test("a save whose answer is lost is found to have been taken", async ({ page }) => {
  await page.route("**/limiter/settings", async (route) => {
    if (route.request().method() !== "PUT") return route.continue();
    await route.fetch();
    await route.abort();
  });
  await field(page, "QUERY", "Max").fill("60");
  await page.getByRole("button", { name: "Save policy" }).click();
  await expect(page.getByText("Limiter policy saved")).toBeVisible();
});

test.describe("in Japanese", () => {
  test.use({ locale: "ja" });

  test("the sentence and the errors are translated", async ({ page }) => {
    await field(page, "QUERY", "通常値（nominal）").fill("１５");
    await expect(page.getByRole("group", { name: "QUERY" })).toContainText("クエリは最初の 15 件をすぐに開始し");
    await field(page, "QUERY", "最大値（max）").fill("10");
    await expect(page.getByText("QUERY の nominal=15 が max (10) を超えています")).toBeVisible();
  });
});

test("a draft outlasts a reload, and a file without MAX_CONCURRENT_QUERY lifts the bound", async ({ page }) => {
  const [paste, bound] = [page.getByLabel("Or paste a line or a file"), page.getByLabel("MAX_CONCURRENT_QUERY")];
  await paste.fill('Begin Parameters\nMAX_CONCURRENT_QUERY=80\nPROXYD_POLICIES="QUERY[max=60]"\nEnd Parameters');
  await page.reload();
  await expect(field(page, "QUERY", "Max")).toHaveValue("60");
  await expect(bound).toHaveValue("80");
  await paste.fill('Begin Parameters\nPROXYD_POLICIES="QUERY[max=90]"\nEnd Parameters');
  await expect(bound).toHaveValue("");
});
