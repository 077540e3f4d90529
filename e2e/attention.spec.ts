import { expectAccessible } from "./support/axe.ts";
import { pool, rule, when } from "./support/documents.ts";
import { expect, test } from "./support/fixtures.ts";

test("the bell counts what needs attention, which can be snoozed, followed and put right", async ({ page, api }) => {
  const bell = (name: string | RegExp) => page.getByRole("banner").getByTitle(name, { exact: true });
  const item = (text: string) => page.getByRole("listitem").filter({ hasText: text });
  const soon = new Date(Date.now() + 9 * 86_400_000).toISOString().slice(0, 10);
  const healthy = pool("a/b $1%", 5);
  const servers = healthy.servers.map((server) => ({ ...server, healthy: false, expiries: [{ date: soon }] }));
  await api.put("/pools", { pools: [{ ...healthy, servers }] });
  const value = rule("no-eve", [when("user", "eq", "eve")], { kind: "Deny", params: {} });
  await api.post("/proposals", { title: "<b>Guests</b>", edits: [{ kind: "rule", id: value.id, value }] });

  await page.goto("/");
  await bell("Needs attention: 3").click();
  await expect(page.getByRole("main").getByRole("listitem")).toContainText(["is unhealthy", soon, "<b>Guests</b>"]);
  await expectAccessible(page);

  await item("is unhealthy").getByRole("button", { name: "Snooze" }).click();
  await page.getByRole("menuitem", { name: "For a day" }).click();
  await expect(bell("Needs attention: 2")).toBeVisible();
  await page.reload();
  await expect(item("is unhealthy")).toContainText("Snoozed until");
  await page.getByRole("button", { name: "Wake" }).click();
  await expect(bell("Needs attention: 3")).toBeVisible();

  await item(soon).getByRole("link").click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("a/b $1%");
  await api.put("/pools", { pools: [healthy] });
  await bell(/^Needs attention/).click();
  await expect(bell("Needs attention: 1")).toBeVisible();
  await item("Guests").getByRole("link", { name: "Review" }).click();
  await page.getByRole("button", { name: "Apply now" }).click();
  await bell("Needs attention").click();
  await expect(page.getByText("Nothing needs attention")).toBeVisible();
});

test("what only polls know is on every page: a date, a missing feature and a server that is down", async ({
  page,
  api,
}) => {
  const server = "lic01.example.com:27000";
  const year = new Date().getFullYear() + 2;
  await api.put("/pools", { pools: [pool("MATLAB", 5), pool("Simulink", 5)] });
  const push = (data: string) =>
    page.request.post(`/api/v1/polls?server=${server}`, { data, headers: { origin: new URL(page.url()).origin } });
  await page.goto("/");
  await expect(
    await push(`License server status: 27000@lic01.example.com
Users of MATLAB:  (Total of 5 licenses issued;  Total of 1 license in use)
  "MATLAB" v45, vendor: MLM, expiry: 10-jan-${year}`),
  ).toBeOK();

  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto("/pools/MLM/MATLAB");
  await expect(page.getByRole("region", { name: "Price and expiry" })).toContainText(`10 Jan ${year}`);
  const seats = page.getByRole("region", { name: "Seats now" });
  for (const label of ["In use", "Total"]) await expect(seats.locator(`[data-label="${label}"]`)).toBeVisible();
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto("/attention");
  await page.getByRole("listitem").filter({ hasText: "Feature missing" }).getByRole("link").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("MLM:Simulink");

  await expect(await push("Error getting status: Cannot connect to license server system. (-15,570)")).toBeOK();
  await page.goto("/attention");
  const remedy = page.getByRole("link", { name: "See the server" });
  await expect(remedy).toHaveAttribute("href", `/live?q=${encodeURIComponent(server)}`);
  await remedy.click();
  await expect(page.getByRole("region", { name: "Pools" })).toContainText("Cannot connect");
  await expect(page.getByRole("region", { name: "Pools" }).getByRole("searchbox")).toHaveValue(server);
  await page.goto("/servers");
  await expect(page.getByRole("table", { name: "Servers" })).toContainText("Cannot connect");
  await expect(page.getByRole("switch")).not.toBeChecked();
  await expect(page.getByRole("table", { name: "What expires when" })).toContainText(`10 Jan ${year}`);
  await expectAccessible(page);
});
