import { RULES } from "./support/api.ts";
import { expectAccessible } from "./support/axe.ts";
import { pool } from "./support/documents.ts";
import { expect, test } from "./support/fixtures.ts";

const server = { host: "lic01.example.com", port: 27000 };
const is = (fact, value) => ({ type: "compare", fact, op: "eq", value });
const cap = [{ kind: "Limit", params: { seats: 100 } }];
const card = (page, name) => page.getByRole("region", { name, exact: true });

test("a product's page leads to the pool that it draws on, which has all that is known of it", async ({
  page,
  api,
}) => {
  const owned = { ...server, total: 20, pricePerSeatYear: 500, expiries: [{ date: "2099-06-30", seats: 5 }] };
  const solver = { vendor: "MLM", feature: "solver", servers: [server], draws: [{ feature: "units", seats: 10 }] };
  await api.put("/pools", { pools: [{ vendor: "MLM", feature: "units", servers: [owned] }, solver] });
  await api.post(RULES, { id: "units-cap", when: is("feature", "units"), then: cap });
  await api.post(RULES, { id: "not-mo", priority: 5, when: is("user", "mo"), then: [{ kind: "Deny" }] });
  await api.post(RULES, { id: "other-vendor", when: is("vendor", "ansyslmd"), then: cap });
  const request = { vendor: "MLM", feature: "solver", clientHost: "n1", seats: 2 };
  const { id } = await api.post("/admissions", { ...request, user: "ana" });
  await api.post(`/admissions/${id}/dispatch`, {});
  await api.post("/admissions", { ...request, user: "bo", wait: true, job: { scheduler: "ci", id: "b9" } });

  await page.goto("/live");
  await card(page, "Pools").getByRole("link", { name: "MLM:solver" }).click();
  await expect(card(page, "Seats now")).toContainText("No count of its own");
  await expect(card(page, "Holders")).toContainText(/ana.*2 seats of MLM:solver/);
  const rules = card(page, "Rules and reservations").getByRole("link");
  await expect(rules).toHaveText(["not-mo", "MLM:units", "not-mo", "units-cap"]);
  await expectAccessible(page);

  await card(page, "Price and expiry").getByRole("link", { name: "MLM:units" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("MLM:units");
  await expect(card(page, "Holders")).toContainText("20 seats of MLM:units for solver");
  await expect(card(page, "Queue")).toContainText(/No. 1.*bo/);
  await expect(rules).toHaveText(["not-mo", "units-cap"]);
  await expect(card(page, "Price and expiry")).toContainText(/500 a seat a year, 10,000 in all.*30 Jun 2099.*5 of 20/);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Edit pool" }).click();
  await expect(page.getByLabel("Feature", { exact: true })).toHaveValue("units");
});

test("any name survives the address and a reload, and an unknown one is called so", async ({ page, api }) => {
  const features = ["CAD/CAM 2", "100%", "a%20b%2Fc%25", "x:y?z#w", "解析"];
  await api.put("/pools", { pools: features.map((feature) => pool(feature, 3)) });
  for (const feature of features) {
    await page.goto("/live");
    await page.getByRole("link", { name: `MLM:${feature}` }).click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(`MLM:${feature}`);
    await page.reload();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(`MLM:${feature}`);
    await expect(card(page, "Seats now").getByRole("img", { name: /0 of 3/ })).toBeVisible();
  }
  await page.goto("/pools/MLM/gone");
  await expect(page.getByText("The inventory has no such pool")).toBeVisible();
});

test.describe("with the samples", () => {
  test.use({ demo: true });

  test("advice waits to be asked for, and is that of the Advice page", async ({ page }) => {
    const asked = [];
    page.on("request", (request) => request.url().includes("/api/v1/advice") && asked.push(request));
    await page.goto("/pools/sample/MATLAB");
    await expect(card(page, "The last 30 days")).toContainText("Seat-hours");
    await expect(page.getByText("No rule or reservation can reach this pool.")).toBeVisible();
    expect(asked).toEqual([]);
    await page.getByRole("button", { name: "How many seats does it need?" }).click();
    const headline = card(page, "Advice").getByRole("status").first();
    await expect(headline).toContainText(/you have/, { timeout: 30_000 });
    const text = await headline.innerText();
    await page.getByRole("link", { name: "Choose the workload and target" }).click();
    await expect(card(page, "sample:MATLAB").getByText(text)).toBeVisible({ timeout: 30_000 });
  });
});
