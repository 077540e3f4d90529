import { RULES } from "./support/api.ts";
import { expectAccessible } from "./support/axe.ts";
import { pool, rule, when } from "./support/documents.ts";
import { expect, signIn, test } from "./support/fixtures.ts";
import { goTo } from "./support/navigation.ts";

const DENY = { kind: "Deny", params: {} };
const SPREAD = { kind: "RoundRobin", params: {} };
const BUILT_INS = ["baseline-capacity-guard", "baseline-saturation-guard"];

const ids = (page) => page.getByRole("rowheader");
const row = (page, id) => page.getByRole("row").filter({ has: page.getByRole("link", { name: id, exact: true }) });

async function seed(api) {
  const matlab = [when("feature", "eq", "MATLAB")];
  await api.put("/pools", { pools: [pool("MATLAB", 10, 10)] });
  await api.post(RULES, rule("spread", matlab, SPREAD, { description: "Keeps both servers warm" }));
  await api.post(RULES, rule("no-eve", [when("user", "eq", "eve")], DENY, { priority: 10 }));
  await api.post(RULES, rule("off", [when("user", "eq", "bo")], DENY, { priority: 20, enabled: false }));
  await api.post(
    RULES,
    rule("later", [when("user", "eq", "cy")], DENY, { priority: 30, effectiveFrom: "2099-01-01T00:00:00Z" }),
  );
  await api.post(
    RULES,
    rule("past", [when("user", "eq", "di")], DENY, { priority: 40, effectiveTo: "2001-01-01T00:00:00Z" }),
  );
  await api.post("/reservations", {
    id: "apollo",
    vendor: "MLM",
    feature: "MATLAB",
    seats: 2,
    when: when("project", "eq", "apollo"),
  });
}

test("an empty store offers first steps, and shows the built-ins read-only", async ({ page }) => {
  await page.goto("/");
  await expect(ids(page)).toHaveText(BUILT_INS);
  await expect(page.getByRole("table").getByRole("switch")).toHaveCount(0);
  await expect(page.getByRole("table").getByRole("button")).toHaveCount(0);
  await expectAccessible(page);

  await page.getByRole("link", { name: "Get started" }).click();
  await page.getByRole("link", { name: "Type the pools in" }).click();
  await expect(page.getByText("No licence servers yet")).toBeVisible();
});

test("rules and reservations are listed in running order, with their status and sentence", async ({ page, api }) => {
  await seed(api);
  await page.goto("/");
  await expect(page.getByRole("table").getByRole("link")).toHaveText([
    "no-eve",
    "off",
    "later",
    "past",
    "spread",
    "apollo",
  ]);
  await expect(row(page, "no-eve")).toContainText("When user is eve, deny the request.");
  await expect(row(page, "off")).toContainText(/disabled/i);
  await expect(row(page, "later")).toContainText(/scheduled/i);
  await expect(row(page, "later")).toContainText("from 1 Jan 2099, 01:00 (Europe/Berlin)");
  await expect(row(page, "past")).toContainText(/expired/i);
  await expect(row(page, "apollo")).toContainText("Hold 2 seats of MLM:MATLAB");
  await expect(page.getByRole("link", { name: "Get started" })).toBeHidden();
  await expectAccessible(page);
});

test("search and filters are kept in the address", async ({ page, api }) => {
  await seed(api);
  await page.goto("/");
  const links = page.getByRole("table").getByRole("link");
  await page.getByRole("searchbox").pressSequentially("WARM matlab");
  await expect(links).toHaveText(["spread"]);
  await page.reload();
  await expect(page.getByRole("searchbox")).toHaveValue("WARM matlab");

  await page.getByRole("searchbox").fill("007");
  await expect(page).toHaveURL("/?q=007");
  await page.getByRole("button", { name: "Clear filters" }).click();
  await expect(page.getByRole("searchbox")).toHaveValue("");

  await page.getByRole("button", { name: "Action Any" }).click();
  await page.getByRole("menuitemradio", { name: "Deny" }).click();
  await page.getByText("Show disabled").click();
  await expect(page).toHaveURL("/?action=Deny&disabled=hidden");
  await page.reload();
  await expect(links).toHaveText(["no-eve", "later", "past"]);

  await page.getByRole("button", { name: "Status Any" }).click();
  await page.getByRole("menuitemradio", { name: "disabled" }).click();
  await expect(links).toHaveText(["off"]);
});

test("a rule is switched off, deleted and brought back by keyboard alone", async ({ page, api }) => {
  await seed(api);
  const saved = await api.get(`${RULES}/spread`);
  await page.goto("/");
  await page.getByRole("switch", { name: "Enable spread" }).focus();
  await page.keyboard.press("Space");
  await expect(row(page, "spread")).toContainText(/disabled/i);
  expect(await api.get(`${RULES}/spread`)).toEqual({ ...saved, enabled: false });

  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowUp");
  await expect(page.getByRole("menuitem", { name: "Delete" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByText("Deleted spread")).toBeVisible();
  await expect(row(page, "spread")).toBeHidden();
  await expectAccessible(page);

  await expect(page.getByRole("button", { name: "Undo" }).first()).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(row(page, "spread")).toBeVisible();
  expect(await api.get(`${RULES}/spread`)).toEqual({ ...saved, enabled: false });
});

test("a reservation is duplicated, switched off and deleted with undo", async ({ page, api }) => {
  await seed(api);
  await page.goto("/");
  await page.getByRole("switch", { name: "Enable apollo" }).press("Space");
  await expect(row(page, "apollo")).toContainText(/disabled/i);

  await page.getByRole("button", { name: "Actions for apollo" }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await expect(page.getByText("Deleted apollo")).toBeVisible();
  await page.getByRole("button", { name: "Undo" }).first().click();
  await page.getByRole("button", { name: "Actions for apollo" }).click();
  await page.getByRole("menuitem", { name: "Duplicate" }).click();
  await expect(page).toHaveURL("/reservations/new?from=apollo");
  expect(await api.get("/reservations/apollo")).toMatchObject({ seats: 2, enabled: false });
});

test("the switch does not overwrite a rule that someone else has changed", async ({ page, api }) => {
  await seed(api);
  await page.goto("/");
  await expect(row(page, "no-eve")).toBeVisible();
  await api.put(`${RULES}/no-eve`, rule("no-eve", [when("user", "eq", "mallory")], DENY));

  await page.getByRole("switch", { name: "Enable no-eve" }).press("Space");
  await expect(page.getByRole("dialog")).toContainText("mallory");
  await page.getByRole("button", { name: "Keep both changes" }).click();
  await expect(row(page, "no-eve")).toContainText(/disabled.*mallory/i);
});

test("each of five quick deletes can be undone", async ({ page, api }) => {
  await seed(api);
  const { rules } = await api.get("/policy");
  // The notices are to outlast the test, however slow the machine.
  await page.addInitScript(() => Object.assign(window, { setInterval: () => 0 }));
  await page.goto("/");
  await expect(row(page, "spread")).toBeVisible();
  for (const { id } of rules) {
    await page.getByRole("button", { name: `Actions for ${id}` }).click();
    await page.getByRole("menuitem", { name: "Delete" }).click();
    await expect(page.getByText(`Deleted ${id}`)).toBeVisible();
  }
  const undos = page.getByRole("button", { name: "Undo" });
  await expect(undos).toHaveCount(5);
  for (const _ of rules) await undos.last().click();
  await expect.poll(async () => (await api.get("/policy")).rules).toEqual(rules);
});

test("the selected rules that are listed are switched in one revision", async ({ page, api }) => {
  await seed(api);
  const { revision } = await api.get("/history");
  await page.goto("/");
  await page.getByRole("checkbox", { name: "Select all" }).press("Space");
  await page.getByRole("checkbox", { name: "Select later" }).press("Space");
  await page.getByRole("searchbox").fill("deny");
  const bar = page.getByRole("region", { name: "Selection" });
  await expect(bar).toContainText("3 selected");
  await expectAccessible(page);
  await bar.getByRole("button", { name: "Disable" }).click();
  await expect(page.getByText("Disabled 2 rules")).toBeVisible();
  expect((await api.get("/history")).entries[0]).toMatchObject({
    revision: revision + 1,
    changes: [{ id: "no-eve" }, { id: "past" }],
  });
});

test("with live traffic, each rule shows its work, and a switch shows its effect first", async ({ page, api }) => {
  await seed(api);
  const ask = (user) => api.post("/admissions", { vendor: "MLM", feature: "MATLAB", user, clientHost: "n1" });
  await ask("bo");
  await expect(ask("eve")).rejects.toThrow("PolicyDenied");
  await expect.poll(async () => (await api.get("/stats/rules")).requests).toBe(2);
  await page.goto("/");
  await expect(row(page, "no-eve")).toContainText(/1 matched\s*1 decided/);
  await page.getByText("Never fired in 7 days").click();
  await expect(page.getByRole("table").getByRole("link")).toHaveText(["off", "later", "past", "apollo"]);

  await page.getByRole("switch", { name: "Enable off" }).press("Space");
  const dialog = page.getByRole("alertdialog", { name: "Enable off" });
  await expect(dialog).toContainText(/1 more/);
  await expectAccessible(page);
  expect((await api.get(`${RULES}/off`)).enabled).toBe(false);
  await dialog.getByRole("button", { name: "Enable" }).click();
  await expect(page.getByText("Enabled off")).toBeVisible();
});

test("a saved rule is in sight, with the search kept, on a phone too", async ({ page, api }) => {
  const rules = Array.from({ length: 80 }, (_, at) =>
    rule(`rule-${at}`, [when("feature", "eq", `f${at}`)], SPREAD, { priority: at + 1 }),
  );
  await api.put("/policy", { rules });
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto("/?q=rule-");
  const sentence = await row(page, "rule-0").getByText("When feature is f0").boundingBox();
  expect(sentence?.width).toBeGreaterThan(300);

  await page.getByRole("link", { name: "rule-0" }).click();
  await page.getByLabel("Priority", { exact: true }).fill("60");
  await page.getByRole("button", { name: "Save rule" }).click();
  await expect(row(page, "rule-0")).toContainText("60");
  await expect(row(page, "rule-0")).toBeInViewport();
  await expect(page.getByRole("searchbox")).toHaveValue("rule-");
});

test("enabling a rule that denies everything asks for a reason", async ({ page, api }) => {
  await api.post(RULES, rule("stop", [], DENY, { enabled: false }));
  await page.goto("/");
  await page.getByRole("switch", { name: "Enable stop" }).press("Space");
  await page.getByRole("textbox", { name: /reason/i }).fill("Maintenance");
  await page.keyboard.press("Enter");
  await expect.poll(async () => (await api.get(`${RULES}/stop`)).enabled).toBe(true);
});

test("of 10,000 rules only those in view are rendered, and any can be reached", async ({ page, api }) => {
  const rules = Array.from({ length: 10_000 }, (_, at) =>
    rule(`rule-${at}`, [when("feature", "eq", `f${at}`)], SPREAD, { priority: at + 1 }),
  );
  await api.put("/policy", { rules });
  await page.goto("/");
  await expect(page.getByText("10,002 in all")).toBeVisible();
  expect(await ids(page).count()).toBeLessThan(60);

  await expect(async () => {
    await page.keyboard.press("End");
    await expect(row(page, "rule-9999")).toBeInViewport({ timeout: 1000 });
  }).toPass();
  expect(await ids(page).count()).toBeLessThan(60);

  await page.getByRole("searchbox").fill("f5432");
  await expect(page.getByRole("table").getByRole("link")).toHaveText(["rule-5432"]);
});

test("a failed load says so, and can be tried again", async ({ page, usher }) => {
  await page.goto("/servers");
  await expect(page.getByText("No licence servers yet")).toBeVisible();
  await usher.stop();
  await goTo(page, "Rules");
  await expect(page.getByRole("alert")).toContainText("The server could not be reached");

  await usher.start();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(ids(page)).toHaveText(BUILT_INS);
});

test("a viewer can read the rules and the servers, and change neither", async ({ page, context, api }) => {
  await seed(api);
  await signIn(context, (await api.post("/users", { name: "vic", role: "viewer" })).url);
  await page.goto("/");
  await expect(page.getByRole("switch", { name: "Enable spread" })).toBeDisabled();
  await expect(page.getByRole("link", { name: "New Rule" })).toBeHidden();
  await page.getByRole("button", { name: "Actions for spread" }).click();
  await expect(page.getByRole("menuitem", { name: "Delete" })).toBeDisabled();

  await page.goto("/servers");
  await expect(page.getByLabel("Total seats, server 1")).not.toBeEditable();
  await expect(page.getByRole("button", { name: /Add|Remove/ })).toHaveCount(0);
});

test("a rule just saved is clear of its notice, and outside a search's Select all", async ({ page, api }) => {
  const deny = (id: string) => rule(id, [when("user", "eq", id)], { kind: "Deny", params: {} });
  const ids = [...Array.from({ length: 20 }, (_, index) => `old-${index}`), "unrelated"];
  await api.put("/policy", { pools: [pool("MATLAB", 1)], rules: ids.map(deny) });
  await api.post("/admissions", { vendor: "MLM", feature: "MATLAB", user: "ana", clientHost: "n1" });
  await page.goto("/?q=old&show=rule:unrelated");
  const saved = page.getByRole("row", { name: "unrelated" });
  const roomBelow = () => saved.evaluate((row) => innerHeight - row.getBoundingClientRect().bottom);
  await expect.poll(roomBelow).toBeGreaterThan(150);

  await page.getByRole("checkbox", { name: "Select all" }).press("Space");
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(page.getByRole("alertdialog").getByRole("listitem")).toHaveText(Array(20).fill(/^old-\d+$/));
});
