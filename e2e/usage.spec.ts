import { readFile } from "node:fs/promises";
import { RULES } from "./support/api.ts";
import { expectAccessible } from "./support/axe.ts";
import { choose } from "./support/choose.ts";
import { pool, rule, when } from "./support/documents.ts";
import { expect, test } from "./support/fixtures.ts";

test.describe("on the sample site", () => {
  test.use({ demo: true });

  test("a replay's usage is narrowed, exported, printed whole, and widened by Back", async ({ page }) => {
    await page.goto("/usage");
    await expect(page.getByText("have a made-up history")).toBeVisible();
    await choose(page, "Report on", "Replay of Sample history");
    await expect(page.getByText("These figures come from a replay")).toBeVisible({ timeout: 30_000 });
    const [projects, users] = ["By project", "By user"].map((name) => page.getByRole("table", { name }));
    await projects.getByRole("button", { name: "apollo" }).click();
    await expect(projects.getByRole("row")).toHaveCount(2);
    await expectAccessible(page);

    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "CSV: By user" }).click();
    const lines = (await readFile(await (await download).path(), "utf8")).trim().split("\r\n");
    expect(lines.length).toBeGreaterThan(await users.getByRole("row").count());
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    await expect(users.getByRole("row")).toHaveCount(lines.length);

    await page.goBack();
    await expect(projects.getByRole("row")).toHaveCount(5);
  });
});

test("Usage and Live show the month's spending against each budget", async ({ page, api }) => {
  const metered = pool("MATLAB", 10);
  metered.servers[0].costPerSeatHour = 36_000;
  await api.put("/pools", { pools: [metered] });
  await page.goto("/usage");
  await expect(page.getByText("No use to report on")).toBeVisible();
  const card = page.getByRole("region", { name: "Budgets" });
  await expect(card).toBeHidden();

  const job = { vendor: "MLM", feature: "MATLAB", user: "ana", clientHost: "n1", project: "apollo", seats: 10 };
  await api.post(`/admissions/${(await api.post("/admissions", job)).id}/dispatch`);
  await api.post(RULES, rule("bill", [when("serverCostThisMonth", "gte", 1)], { kind: "Wait" }));
  await api.post(RULES, rule("quota", [when("userSeatHoursThisMonth", "gte", 100_000)], { kind: "Wait" }));
  for (const path of ["/usage", "/live"]) {
    await page.goto(path);
    await expect(card.getByRole("row", { name: /lic01/ })).toContainText("of 1Used up");
    await expect(card.getByRole("row", { name: /ana/ })).toContainText("of 100,000Lasts the month");
  }
  await expectAccessible(page);
  await card.getByRole("link", { name: "quota" }).click();
  await expect(page.getByLabel("Seat-hours of ana in MATLAB")).toBeVisible();
});
