import type { Locator, Page } from "@playwright/test";
import { RULES } from "./support/api.ts";
import { expectAccessible } from "./support/axe.ts";
import { pool, rule, when } from "./support/documents.ts";
import { expect, test } from "./support/fixtures.ts";

const prefer = (id: string, host: string, priority = 100) =>
  rule(
    id,
    [when("feature", "eq", "MATLAB")],
    { kind: "Prefer", params: { target: `${host}.example.com` } },
    { priority },
  );
const revision = (page: Page, number: number): Locator =>
  page.getByRole("region", { name: `Revision ${number}`, exact: true });

test("an empty history says what will appear", async ({ page }) => {
  await page.goto("/history");
  await expect(page.getByText("Nothing has changed yet")).toBeVisible();
  await expectAccessible(page);
});

test.describe("with some changes", () => {
  test.beforeEach(async ({ api }) => {
    await api.put("/pools", { pools: [pool("MATLAB", 10, 10)] });
    await api.post(RULES, prefer("a", "lic01"));
    await api.put(`${RULES}/a`, prefer("a", "lic02", 5));
    await api.post(RULES, prefer("b", "lic01"));
  });

  test("each shows in sentences and in JSON, and one rule's can be undone alone", async ({ page, api }) => {
    await page.goto("/history");
    const edit = revision(page, 3);
    await expect(edit.getByRole("deletion")).toHaveText("lic01");
    await expect(edit.getByRole("insertion")).toHaveText("lic02");
    await expect(edit).toContainText("Priority changed from 100 to 5.");
    await expectAccessible(page);

    await page.getByRole("radio", { name: "JSON" }).click();
    await page.getByRole("searchbox", { name: "Search by person or id" }).fill("matl");
    await expect(page.getByRole("heading", { level: 2 })).toHaveText(["Revision 1"]);
    await page.goto("/history?view=json&kind=rule&id=a");
    await expect(edit).toBeVisible();
    await expect(revision(page, 4)).toBeHidden();
    await page.reload();
    await expect(edit.getByRole("figure")).toContainText('+ "priority": 5,');
    await expectAccessible(page);

    await edit.getByRole("button", { name: "Restore a" }).click();
    await page.getByRole("menuitem", { name: "Undo this change" }).click();
    await expect(page.getByRole("dialog")).toContainText("Analysis finds nothing new");
    await expectAccessible(page);
    await page.getByRole("dialog").getByRole("button", { name: "Roll back" }).click();
    await expect(revision(page, 5)).toContainText("Restored from revision 2");
    expect((await api.get("/policy")).rules).toMatchObject([prefer("a", "lic01"), prefer("b", "lic01")]);
  });

  test("rolling back on an outdated page says so, and keeps the colleague's change", async ({ page, api }) => {
    await page.goto("/history");
    await expect(revision(page, 4)).toContainText("Current");
    await api.post(RULES, prefer("theirs", "lic02"));
    await page.getByRole("button", { name: "Roll back" }).click();
    const dialog = page.getByRole("dialog");
    await expect(dialog).toContainText("The set has moved on from revision 4 to 5");
    await dialog.getByRole("button", { name: "Roll back" }).click();
    await expect(revision(page, 6)).toContainText("Current");
    expect((await api.get("/policy")).rules.map(({ id }) => id)).toEqual(["a", "theirs"]);
  });

  test("a restore writes nothing that its preview did not show", async ({ page, api }) => {
    await page.goto("/history");
    await revision(page, 2).getByRole("button", { name: "Restore to here" }).click();
    const dialog = page.getByRole("dialog");
    await expect(dialog).toContainText("0 added, 1 changed, 1 removed");

    await api.post(RULES, prefer("meanwhile", "lic01"));
    await dialog.getByRole("button", { name: "Restore", exact: true }).click();
    await expect(dialog).toContainText("nothing was written");
    await expect(dialog).toContainText("0 added, 1 changed, 2 removed");
    await dialog.getByRole("button", { name: "Restore", exact: true }).click();
    await expect(revision(page, 6)).toBeVisible();
    expect((await api.get("/policy")).rules).toMatchObject([prefer("a", "lic01")]);
  });

  test("long histories and large revisions load a part at a time", async ({ page, api }) => {
    for (let priority = 0; priority < 30; priority++) await api.put(`${RULES}/b`, prefer("b", "lic01", priority));
    await api.put("/policy", { rules: Array.from({ length: 8 }, (_, index) => prefer(`r${index}`, "lic01")) });
    await page.goto("/history");
    await page.getByRole("button", { name: "Show more changes (5 left)" }).click();
    await expect(revision(page, 35).getByRole("listitem")).toHaveCount(10);
    await page.getByRole("button", { name: "Show older revisions" }).click();
    await expect(revision(page, 1)).toContainText("MLM:MATLAB has 10 seats on lic01, 10 seats on lic02.");
  });
});

test("a rule whose list was deleted is restored with it", async ({ page, api }) => {
  await api.post("/lists", { id: "guests", values: ["eve"] });
  await api.post(RULES, rule("no-guests", [when("user", "in", { list: "guests" })], { kind: "Deny", params: {} }));
  await api.put("/lists/guests", { id: "guests", values: ["eve", "bo"] });
  await api.delete(`${RULES}/no-guests`);
  await api.delete("/lists/guests");
  await page.goto("/history");
  await revision(page, 2).getByRole("button", { name: "Restore no-guests" }).click();
  await page.getByRole("menuitem", { name: "Restore this version" }).click();
  await expect(page.getByRole("dialog")).toContainText("guests. Both are restored.");
  await page.getByRole("dialog").getByRole("button", { name: "Restore", exact: true }).click();
  await expect(revision(page, 6)).toContainText("no-guests");
  expect((await api.get("/lists/guests")).values).toEqual(["eve", "bo"]);
});
