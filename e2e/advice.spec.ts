import { readFileSync } from "node:fs";
import { expectAccessible } from "./support/axe.ts";
import { choose } from "./support/choose.ts";
import { pool } from "./support/documents.ts";
import { expect, test } from "./support/fixtures.ts";

async function downloaded(page, control) {
  const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await file.path(), "utf8");
}

test("a manager drags the target, prices the seats and can repeat the answer", async ({ page, api }) => {
  await api.put("/pools", { pools: [pool("MATLAB", 60)] });
  const recipe = {
    shape: "working-day",
    count: 1000,
    start: "2027-03-01T00:00:00Z",
    spanMs: 7 * 86_400_000,
    medianDurationMs: 3_600_000,
    pools: [{ vendor: "MLM", feature: "MATLAB" }],
    users: ["ana"],
    clientHosts: ["n1"],
  };
  const { id } = await api.post("/workloads/generated", { name: "A week", recipe });
  const needed = async (waitMs) =>
    (
      await api.post(`/advice/seats?workload=${id}`, {
        vendor: "MLM",
        feature: "MATLAB",
        target: { percentile: 95, waitMs },
      })
    ).seats;

  await page.goto("/advice");
  const seats = await needed(15 * 60_000);
  await expect(page.getByText(`With ${seats} seats, 95% of jobs start within 15 mins; you have 60.`)).toBeVisible();
  await expect(page.getByRole("row", { name: /MLM:MATLAB/ })).toContainText(`${60 - seats} to spare`);
  await expectAccessible(page);

  const targetLine = page.getByText("Target 15 mins").locator("..");
  await targetLine.dragTo(page.getByRole("figure").getByText("1 hr", { exact: true }));
  const fewer = await needed(3_600_000);
  expect(fewer).toBeLessThan(seats);
  await expect(page.getByText(`With ${fewer} seats, 95% of jobs start within 1 hr; you have 60.`)).toBeVisible();
  await page.getByLabel("Yearly price of a seat").fill("10");
  await expect(page.getByText(`saves ${(60 - fewer) * 10} a year`)).toBeVisible();

  await choose(page, "What if", "100% more jobs");
  const scenario = await downloaded(page, page.getByRole("button", { name: "Download the scenario" }));
  expect((await api.post("/simulate", JSON.parse(scenario))).summary.requests).toBe(2000);
});

test.describe("on the sample site", () => {
  test.use({ demo: true });

  test("a search is cancelled and run again, and its suggestion is saved", async ({ page, api }) => {
    await page.route("**/advice/rules?*", () => {}, { times: 1 });
    await page.goto("/advice?topic=rules");
    await page.getByRole("button", { name: "Cancel" }).click();
    await page.getByRole("button", { name: "Search again" }).click();
    const first = page.getByRole("region", { name: "1 Fill prepaid servers first" });
    await expect(first).toContainText(/Metered cost[\d,]+down from/, { timeout: 60_000 });
    await expectAccessible(page);

    await first.getByRole("button", { name: "Open as draft" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Save", exact: true }).click();
    await expect(page.getByRole("dialog")).toBeHidden();
    expect((await api.get("/rules/router-admission/prepaid-first")).description).toBe("Fill prepaid servers first");
  });

  test("usage is shown for live traffic and for a replay, narrowed, exported and printed whole", async ({
    page,
    api,
  }) => {
    const { id } = await api.post("/admissions", {
      vendor: "sample",
      feature: "MATLAB",
      user: "<b>zoe</b>",
      clientHost: "n1",
    });
    await api.post(`/admissions/${id}/dispatch`);
    await page.goto("/usage");
    const users = page.getByRole("table", { name: "By user" });
    await expect(users).toContainText("<b>zoe</b>");

    await choose(page, "Jobs", "Replay of Sample week");
    await page.getByRole("table", { name: "By project" }).getByRole("button", { name: "apollo" }).click();
    await expect(page.getByRole("table", { name: "By project" }).getByRole("row")).toHaveCount(2);
    await expectAccessible(page);
    const lines = (await downloaded(page, page.getByRole("link", { name: "CSV: By user" }))).trim().split("\r\n");
    expect(lines.length).toBeGreaterThan(await users.getByRole("row").count());
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    await expect(users.getByRole("row")).toHaveCount(lines.length);
  });
});
