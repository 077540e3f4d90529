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
