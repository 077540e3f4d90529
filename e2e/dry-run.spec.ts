import { RULES } from "./support/api.ts";
import { expectAccessible } from "./support/axe.ts";
import { pool, rule, when } from "./support/documents.ts";
import { expect, test } from "./support/fixtures.ts";

const LIC01 = "lic01.example.com:27000";
const LIC02 = "lic02.example.com:27000";
const PREPAID_FIRST = { kind: "Cascade", params: { servers: [{ target: LIC01, maxUsagePct: 80 }, LIC02] } };
const DENY = { kind: "Deny", params: { reason: "Not at night" } };

/** Opens a copy of a saved rule that is switched off, so that the saved rules do nothing and the draft does. */
async function openDraft(page, api, document) {
  await api.post(RULES, { ...document, enabled: false });
  await page.goto(`/rules/edit/${document.id}`);
  await expect(page.getByText("The draft is disabled, so it takes no part.")).toBeVisible();
  await page.getByRole("switch", { name: "Enabled" }).press("Space");
  return page.getByRole("region", { name: "Dry run" });
}

const server = (panel, name) => panel.getByRole("listitem", { name });

test.beforeEach(({ api }) => api.put("/pools", { pools: [pool("Simulink", 5), pool("MATLAB", 10, 10, 10)] }));

test("a burst lands on the mock servers, beside the result without the draft", async ({ page, api }) => {
  const panel = await openDraft(page, api, rule("prepaid", [when("feature", "eq", "MATLAB")], PREPAID_FIRST));
  await expect(panel.getByRole("combobox", { name: "Feature" })).toHaveValue("MATLAB");
  await panel.getByLabel("Requests in the burst").fill("12");
  await expect(server(panel, "lic01")).toContainText("+8 seats+4 without draft");
  await expect(server(panel, "lic02")).toContainText("+4 seats+4 without draft");
  await expect(server(panel, "lic03")).toContainText("+0 seats+4 without draft");
  await expect(panel.getByRole("img", { name: "8 of 10 seats in use, spills at 80%" })).toBeVisible();
  await expectAccessible(page);

  await panel.getByLabel("Seats in use on lic01").fill("6");
  await panel.getByRole("switch", { name: "lic02 is healthy" }).press("Space");
  await expect(server(panel, "lic01")).toContainText("+3 seats");
  await expect(server(panel, "lic03")).toContainText("+9 seats");

  await panel.getByRole("button", { name: "Reset" }).click();
  await expect(panel.getByLabel("Seats in use on lic01")).toHaveValue("0");
  expect((await api.get("/stats")).decisions.Admitted).toBe(0);
});

test("arrow keys pick a request, whose explanation says why each server stayed or went", async ({ page, api }) => {
  const panel = await openDraft(page, api, rule("prepaid", [when("feature", "eq", "MATLAB")], PREPAID_FIRST));
  await panel.getByRole("radio", { name: `Request 8: ${LIC01}` }).check();
  await expect(panel.getByText(`Admitted on ${LIC01}.`)).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await expect(panel.getByText(`Admitted on ${LIC02}.`)).toBeVisible();
  await expect(panel.getByText("At or past its threshold in prepaid")).toBeVisible();
  await expect(panel.getByText("saw MATLAB")).toBeVisible();
});

test("the request starts as one that the draft matches, and changing it lights the conditions anew", async ({
  page,
  api,
}) => {
  const night = [when("feature", "eq", "MATLAB"), when("timeOfDay", "between", ["22:00", "06:00"])];
  const panel = await openDraft(page, api, rule("night", night, DENY));
  await panel.getByRole("radio", { name: "One request" }).click();
  await expect(panel.getByText("Denied by night.")).toBeVisible();
  await expect(page.getByRole("img", { name: /^False for the picked request/ })).toHaveCount(0);

  await panel.getByRole("button", { name: "Who and when" }).click();
  await panel.getByLabel("Time", { exact: true }).fill("2027-07-01T12:30");
  await expect(panel.getByText("saw 12:30")).toBeVisible();
  await expect(panel.getByText("The draft changes none of these answers.")).toBeVisible();
  await expect(page.getByRole("img", { name: "False for the picked request (saw 12:30)" })).toBeVisible();

  await panel.getByRole("textbox", { name: "User" }).fill("");
  await expect(panel.getByRole("textbox", { name: "User" })).toHaveAttribute("aria-invalid", "true");
  await expectAccessible(page);
});

test("each rule is explained as matched, not matched, unknown or not reached", async ({ page, api }) => {
  const prefer = { kind: "Prefer", params: { target: LIC01 } };
  await api.post(RULES, rule("other-user", [when("user", "eq", "bo")], prefer, { priority: 1 }));
  await api.post(RULES, rule("busy-server", [when("serverSaturationPct", "gte", 90)], prefer, { priority: 2 }));
  await api.post(RULES, rule("too-late", [], prefer, { priority: 200 }));
  const panel = await openDraft(page, api, rule("no-matlab", [when("feature", "eq", "MATLAB")], DENY));
  for (const name of ["other-user Not matched", "busy-server Unknown", "no-matlab Draft Matched"]) {
    await expect(panel.getByRole("button", { name })).toBeVisible();
  }
  await panel.getByRole("button", { name: "too-late Not reached" }).click();
  await expect(panel.getByText("no-matlab ended the pass before it.")).toBeVisible();
});

test("among 10,000 rules the draft and the matching rules come first, and any other can be found", async ({
  page,
  api,
}) => {
  const spread = { kind: "RoundRobin", params: {} };
  const rules = Array.from({ length: 10_000 }, (_, at) =>
    rule(`rule-${at}`, [when("user", "eq", at === 7000 ? "ana" : `u${at}`)], spread),
  );
  await api.put("/policy", { rules });
  const panel = await openDraft(page, api, rule("prepaid", [when("feature", "eq", "MATLAB")], PREPAID_FIRST));
  await expect(panel.getByRole("button", { name: /^(rule-|prepaid)/ })).toHaveText([/prepaid/, /rule-7000/]);
  await panel.getByRole("searchbox").fill("rule-9999");
  await expect(panel.getByRole("button", { name: "rule-9999 Not matched" })).toBeVisible();
});

test("a throttle's holds and deferrals are shown", async ({ page, api }) => {
  const throttle = { kind: "Throttle", params: { maxPerSecond: 1, maxHoldSeconds: 2 } };
  const panel = await openDraft(page, api, rule("pace", [when("feature", "eq", "MATLAB")], throttle));
  await panel.getByLabel("Requests in the burst").fill("20");
  await expect(panel.getByRole("status")).toContainText(/^\d+ admitted · \d+ gave up on a throttle · longest hold/);
  await expect(panel.getByText("Its start was held for 1 sec.")).toBeVisible();
  await panel
    .getByRole("radio", { name: /Deferred/ })
    .last()
    .check();
  await expect(panel.getByText(/until it gave up/)).toBeVisible();
});

test("a burst that a throttle turns away fills the servers as it would live", async ({ page, api }) => {
  await api.put("/pools", { pools: [pool("MATLAB", 10, 10, 20)] });
  await api.post(RULES, rule("prepaid", [], PREPAID_FIRST));
  const throttle = { kind: "Throttle", params: { maxPerSecond: 1, maxHoldSeconds: 0 } };
  const panel = await openDraft(page, api, rule("pace", [when("feature", "eq", "MATLAB")], throttle));
  await panel.getByLabel("Requests in the burst").fill("20");
  await expect(panel.getByRole("status")).toContainText("4 admitted · 16 gave up");
  await expect(panel.getByRole("listitem", { name: /^lic0/ })).toContainText(["+8 seats", "+10 seats", "+2 seats"]);
});

test("a limit counts the user's jobs that run now", async ({ page, api }) => {
  await api.post("/admissions", { vendor: "MLM", feature: "MATLAB", user: "ana", clientHost: "n1", seats: 3 });
  const limit = { kind: "Limit", params: { seats: 4, per: "user" } };
  const panel = await openDraft(
    page,
    api,
    rule("cap", [when("feature", "eq", "MATLAB"), when("user", "eq", "ana")], limit),
  );
  await panel.getByRole("switch", { name: "Jobs wait in the queue" }).press("Space");
  await expect(panel.getByRole("status")).toContainText(/^1 admitted/);
  await expect(panel.getByText("This answer depends on who holds seats now")).toBeVisible();
  await panel.getByRole("switch", { name: "Start from the seats held now" }).press("Space");
  await expect(panel.getByRole("status")).toContainText(/^4 admitted/);
});

test("with no inventory it runs on made-up servers", async ({ page, api }) => {
  await api.put("/pools", { pools: [] });
  const panel = await openDraft(page, api, rule("prepaid", [when("feature", "eq", "MATLAB")], PREPAID_FIRST));
  await expect(panel.getByText("these servers are made up")).toBeVisible();
  await expect(server(panel, "lic01")).toContainText("+16 seats");
});

test("a budget is tried by typing what has been spent", async ({ page, api }) => {
  const matlab = pool("MATLAB", 2, 50);
  matlab.servers[1].costPerSeatHour = 2;
  await api.put("/pools", { pools: [pool("Simulink", 5), matlab] });
  await page.goto("/rules/new?template=metered-budget");
  await page.getByRole("textbox", { name: "Value" }).first().fill("5000");
  const panel = page.getByRole("region", { name: "Dry run" });
  await expect(panel.getByText("The draft changes none of these answers.")).toBeVisible();
  await panel.getByLabel("Cost of lic02").fill("-1");
  await expect(panel.getByText("Correct the marked fields to run again.")).toBeVisible();
  await panel.getByLabel("Cost of lic02").fill("5000");
  await expect(server(panel, "lic02")).toContainText("+0 seats");
  await expectAccessible(page);
});

test("a product's burst fills the tokens that it draws on", async ({ page, api }) => {
  const solver = { ...pool("solver", undefined), draws: [{ feature: "units", seats: 10 }] };
  await api.put("/pools", { pools: [solver, pool("units", 45)] });
  const panel = await openDraft(page, api, rule("turns", [when("feature", "eq", "solver")], { kind: "RoundRobin" }));
  await expect(panel.getByRole("status").first()).toContainText("4 admitted · 6 without capacity");
  await expect(server(panel, /^lic01/)).toContainText("No count of its own+4 seats");
  await expect(panel.getByRole("img", { name: "40 of 45 seats in use" }).first()).toBeVisible();
  await panel.getByLabel("Seats in use on units on lic01").fill("20");
  await expect(server(panel, "units on lic01")).toContainText("+20 seats");
  await panel.getByRole("radio", { name: /^Request 3:/ }).check();
  await expect(panel.getByRole("button", { name: /MLM:units/ })).toHaveAttribute("aria-expanded", "true");
  await expectAccessible(page);
});
