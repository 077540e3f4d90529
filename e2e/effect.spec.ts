import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./editor/fixtures.ts";
import { compare, group, RULES, user } from "./editor/rule-form.ts";
import type { Api } from "./support/api.ts";
import { expectAccessible } from "./support/axe.ts";

const at = (hour: number): string => new Date(Date.UTC(2026, 10, 2, hour)).toISOString();

/** On each of three days, anna starts four jobs of an hour together, and bo starts one. */
async function importHistory(api: Api, name = "November", users = ["anna", "anna", "anna", "anna", "bo"]) {
  const lines = [9, 33, 57].flatMap((hour) =>
    users.map((who, index) => [at(hour), at(hour + 1), "MLM", "MATLAB", who, `n${index}`, 1].join()),
  );
  const csv = ["start,end,vendor,feature,user,clientHost,seats", ...lines].join("\n");
  return (await api.post(`/import/workload?name=${name}`, csv)).workloadId;
}

const limit = (when: object, seats = 2): object => ({ id: "cap", when, then: [{ kind: "Limit", params: { seats } }] });
const open = (page: Page, rule: object) =>
  page.goto(`/rules/new?${new URLSearchParams({ document: JSON.stringify(rule) })}`);
const effectIn = (page: Page): Locator => page.getByRole("region", { name: "Effect" });

test("the effect follows the keys, and each figure opens its jobs", async ({ page, api, form }) => {
  await importHistory(api);
  await open(page, limit(user("anna")));
  const effect = effectIn(page);
  await expect(effect).toContainText("This matches 12 jobs of anna. 6 would have started later, by 1 hr on average");
  await expect(effect).toContainText("15 requests");
  await expect(effect.getByRole("img", { name: /^Jobs by when they asked/ })).toBeVisible();
  await expect(form.when.getByRole("note", { name: "Matches 12 jobs" })).toHaveCount(2);
  await expectAccessible(page);

  for (const [figure, rows] of [
    ["6", "6"],
    ["12 jobs", "10"],
  ] as const) {
    await form.button(figure, effect).click();
    await expect(page.getByRole("dialog").getByRole("row", { name: /anna/ })).toHaveCount(Number(rows));
    await form.button("Close", page.getByRole("dialog")).click();
  }

  await form.field("Value").fill("bo");
  await expect(effect).toContainText("This matches 3 jobs of bo. Every job would have started when it did.");
  await form.field("Value").fill("");
  await expect(effect).toContainText("Finish the draft");
  await expect(effect).not.toContainText("3 jobs");
});

test("an old answer is never shown as current, and a lost one can be asked for again", async ({ page, api, form }) => {
  await importHistory(api);
  await open(page, limit(user("anna")));
  const effect = effectIn(page);
  await expect(effect).toContainText("12 jobs");

  let letThrough = (): void => {};
  const held = new Promise<void>((resolve) => {
    letThrough = resolve;
  });
  await page.route("**/api/v1/effect", (route) => held.then(() => route.abort()));
  await form.field("Value").fill("bo");
  await expect(form.when.getByRole("note", { name: "Matches 3 jobs" })).toHaveCount(2);
  await expect(effect).toHaveAttribute("aria-busy", "true");
  await expect(effect.getByText("Updating…")).toBeVisible();

  letThrough();
  await expect(effect).toContainText("The effect is not known");
  await expect(effect).not.toContainText("12 jobs");
  await page.unroute("**/api/v1/effect");
  await form.button("Try again", effect).click();
  await expect(effect).toContainText("3 jobs of bo");
  await expect(effect).toHaveAttribute("aria-busy", "false");
});

test("values are suggested with their counts, and a typo is one click from mended", async ({ page, api, form }) => {
  await importHistory(api);
  await open(page, limit(group("allOf", user("anna"), compare("user", "in", ["bo", "ana"]))));
  await expect(form.when).toContainText("No job in this history had “ana”. Did you mean “anna”?");
  await form.button("Change to anna").click();
  await form.expectJson({ when: group("allOf", user("anna"), compare("user", "in", ["bo", "anna"])) });

  const value = form.field("Value").first();
  await value.fill("");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["anna 12 requests", "bo 3 requests"]);
  await expectAccessible(page);
  await value.press("ArrowUp");
  await value.press("Enter");
  await expect(value).toHaveValue("bo");
  await value.fill("nn");
  await page.getByRole("option", { name: "anna" }).click();
  await expect(value).toHaveValue("anna");
  await expect(value).toBeFocused();
  await expect(page.getByRole("listbox")).toBeHidden();

  await form.button("Remove bo").click();
  await form.field("Value").last().pressSequentially("b");
  await expect(page.getByRole("option", { name: "bo" })).toContainText("3 requests");
});

test("with no history it says how to get one, and then prefers the site's richest", async ({ page, api, form }) => {
  await open(page, limit(user("anna")));
  const effect = effectIn(page);
  await form.button("Import history", effect).click();
  await expect(page.getByRole("dialog")).toContainText("sacct");

  await api.post("/admissions", { vendor: "MLM", feature: "MATLAB", user: "anna", clientHost: "n1" });
  await page.reload();
  await expect(effect).toContainText("This matches 1 job of anna.");
  const workloadId = await importHistory(api);
  await page.reload();
  await expect(effect).toContainText("This matches 12 jobs");

  await effect.getByLabel("History to try it on").selectOption({ label: "Recent live traffic" });
  await expect(effect).toContainText("This matches 1 job");
  await page.reload();
  await expect(effect).toContainText("This matches 1 job");

  await effect.getByLabel("History to try it on").selectOption({ label: "November" });
  await expect(effect).toContainText("This matches 12 jobs");
  await api.delete(`/workloads/${workloadId}`);
  await form.field("Value").fill("bo");
  await expect(effect).toContainText("This matches no job.");
  await expect(effect).toContainText("1 request");
});

test("a saved rule says what it matches, and a proposal's draft counts its other changes", async ({
  page,
  api,
  form,
}) => {
  await importHistory(api);
  await api.post(RULES, limit(user("anna")));
  await page.goto("/rules/edit/cap");
  const effect = effectIn(page);
  await expect(effect).toContainText("This matches 12 jobs of anna. Change it to see");

  const value = { id: "no-bo", when: user("bo"), then: [{ kind: "Deny", params: {} }] };
  const edits = [{ kind: "rule", id: "no-bo", value, version: null }];
  const { id } = await api.post("/proposals", { title: "No bo", edits });
  await page.goto(`/rules/edit/cap?proposal=${id}`);
  await form.field("Value").fill("nobody");
  await expect(effect).toContainText("3 would have been refused (bo). 6 would have started sooner");
  await expect(effect).toContainText("Together with 1 other change");
});

test("Compare opens on the history that the effect shows, though a newer one has come", async ({ page, api, form }) => {
  await importHistory(api);
  await open(page, limit(user("anna")));
  await expect(effectIn(page)).toContainText("12 jobs");
  await importHistory(api, "December", ["anna", "bo"]);
  const listed = page.waitForResponse("**/api/v1/workloads");
  await form.button("Compare").click();
  await listed;
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("link", { name: /Simulator/i })).toBeVisible();
  await expect(dialog.getByRole("button", { name: /November/ })).toBeVisible();
  await form.button("Close", dialog).click();
  await expect(effectIn(page).getByRole("option", { name: "December" })).toBeAttached();
  await expect(effectIn(page)).toContainText("12 jobs");
});
