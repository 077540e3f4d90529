import { readFileSync } from "node:fs";
import { inventedLog } from "../apps/server/src/advice/testing/desktop-history.ts";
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
  await targetLine.scrollIntoViewIfNeeded();
  await targetLine.dragTo(page.getByRole("figure").getByText("1 hr", { exact: true }));
  const fewer = await needed(3_600_000);
  expect(fewer).toBeLessThan(seats);
  await expect(page.getByText(`With ${fewer} seats, 95% of jobs start within 1 hr; you have 60.`)).toBeVisible();
  const price = page.getByLabel("Yearly price of a seat");
  await price.fill("99999999999999");
  await expect(page.getByText(/^Enter a price from 0 to/)).toBeVisible();
  await price.fill("10");
  await expect(page.getByText(`saves ${(60 - fewer) * 10} a year`)).toBeVisible();
  await page.getByRole("button", { name: "Save the price" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByText(`Total saving: ${(60 - fewer) * 10} a year.`)).toBeVisible();
  expect((await api.get("/pools")).pools[0].servers[0].pricePerSeatYear).toBe(10);

  await choose(page, "What if", "100% more demand");
  const scenario = await downloaded(page, page.getByRole("button", { name: "Download the scenario" }));
  expect((await api.post("/simulate", JSON.parse(scenario))).summary.requests).toBe(2000);

  await api.delete(`/workloads/${id}`);
  await page.reload();
  await expect(page.getByText("The workload of this link has been deleted.")).toBeVisible();
});

test("a log of desktops reaches a renewal table, once its pools are added", async ({ page, api }) => {
  await api.post("/import/workload?name=Office&source=desktops", inventedLog());
  await page.goto("/advice");
  await expect(page.getByText("cadflex:SUITE_F, cadflex:DRAW_2027, cadflex:MAP_2027")).toBeVisible();
  await page.getByRole("combobox", { name: "Licence server" }).fill("27000@lic1");
  await page.getByLabel("Seats of each pool").fill("15");
  await page.getByRole("button", { name: "Add to inventory" }).click();

  const table = page.getByRole("table", { name: "Renewal table" });
  await expect(table.getByRole("row", { name: /SUITE_F/ })).toContainText(/\d+ to spare/);
  await expect(table.getByRole("row", { name: /MAP_2027/ })).toContainText("Too little to go on");
  await choose(page, "Share of desktops", "90%");
  await expect(page.getByRole("figure", { name: "Finding no seat, against seats" })).toBeVisible();
  await expect(page.getByRole("table", { name: /would have found none/ })).toContainText(/USER\d+.*Mar/);
  await expectAccessible(page);
  expect(await downloaded(page, page.getByRole("button", { name: "CSV" }))).toContain("cadflex:SUITE_F,15,");

  await page.emulateMedia({ media: "print" });
  await expect(table).toBeVisible();
  await expect(page.getByText(/^Office · .* · Printed/)).toBeVisible();
  await expect(page.getByRole("figure")).toHaveCount(0);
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
});

test("a token pool is sized for its products, which have no row of their own", async ({ page, api }) => {
  const server = { host: "lic1", port: 27000 };
  const product = (feature, seats) => ({
    vendor: "MLM",
    feature,
    servers: [server],
    draws: [{ feature: "units", seats }],
  });
  const units = { vendor: "MLM", feature: "units", servers: [{ ...server, total: 50, pricePerSeatYear: 100 }] };
  await api.put("/pools", { pools: [units, product("solve", 10), product("mesh", 4)] });
  const lines = Array.from({ length: 30 }, (_, day) => {
    const at = (hour) => new Date(Date.UTC(2027, 2, day + 1, hour)).toISOString();
    return ["solve", "solve", "mesh", "mesh", "mesh"].map(
      (feature, user) => `${at(9)},${at(11)},MLM,${feature},u${user},n1`,
    );
  });
  await api.post(
    "/import/workload?name=Tokens",
    ["start,end,vendor,feature,user,clientHost", ...lines.flat()].join("\n"),
  );

  await page.goto("/advice");
  const rows = page.getByRole("table", { name: "Renewal table" }).getByRole("rowheader");
  await expect(rows).toHaveText([/MLM:units.*18 to spare.*Drawn on by solve ×10, mesh ×4/]);
  await expect(page.getByText("Total saving: 1,800 a year.")).toBeVisible();
  await expect(page.getByText(/^With 32 seats, 95% of jobs/)).toBeVisible();
  await expectAccessible(page);
});
