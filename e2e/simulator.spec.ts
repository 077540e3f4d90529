import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/axe.ts";
import { choose } from "./support/choose.ts";
import { pool, rule, when } from "./support/documents.ts";
import { expect, signIn, test } from "./support/fixtures.ts";

const figure = (page: Page, name: string) => page.getByRole("term").filter({ hasText: name }).locator("+ dd");

async function newWorkload(page: Page, way: string) {
  await page.getByRole("button", { name: "New workload" }).click();
  await page.getByRole("menuitem", { name: way }).click();
  return page.getByRole("dialog").filter({ has: page.getByRole("heading") });
}

test.describe("with the sample data", () => {
  test.use({ demo: true });

  test("the sample history replays at once, and any wait or refusal can be found and explained", async ({ page }) => {
    await page.goto("/simulator");
    await expect(figure(page, "Metered cost")).not.toHaveText("0");
    await expect(page.getByRole("table", { name: "Refusals by cause" })).toContainText("By sample-no-login-nodes");
    await expect(page.getByRole("table", { name: "Rules" })).toContainText("sample-pace-regressions");

    await expect(figure(page, "95th percentile wait")).toHaveText(/min/);
    await expect(page.getByRole("region", { name: "Who waits" })).toContainText("goro");
    await expect(page.getByRole("table", { name: "Seats idle while jobs waited" })).toContainText("sample-user-cap");
    await expect(page.getByRole("slider", { name: "Jobs waiting for sample:solver" })).toBeVisible();

    await expect(page.getByRole("table", { name: "Each pool" })).toContainText("sample:solver");
    const desktops = page.getByRole("region", { name: "Desktops" });
    await expect(desktops).toContainText(/checkouts outside Usher.*would have found no seat/);

    const chart = page.getByRole("slider", { name: "Seats in use on each server of sample:solver" });
    await expect(chart).toHaveAttribute("aria-valuetext", /^Peak, lic01: \d+, lic02: \d+, lic03: \d+$/);
    await chart.press("ArrowRight");
    await expect(chart).toHaveAttribute("aria-valuetext", /^\d+ \w+ \d{4} [\d:]+, lic01/);
    await expectAccessible(page);

    const requests = page.getByRole("region", { name: "Requests" });
    await requests.getByRole("button", { name: "Next page" }).click();
    await expect(requests).toContainText(/21–40 of \d\d,\d{3}/);
    await page.getByRole("button", { name: "At the limit of sample-user-cap" }).click();
    await expect(requests).toBeInViewport();
    await expect(requests.getByRole("row").filter({ hasNotText: "sample-user-cap" })).toHaveCount(1);
    await requests
      .getByRole("button", { name: /^Explain/ })
      .first()
      .click();
    await expect(page.getByRole("list", { name: "What happened" })).toContainText(
      /Asked for seats.*Waited .*for sample:solver: .*sample-user-cap.*Admitted on lic0.*Released its seats/,
    );
    await page.getByRole("radio", { name: "When it was admitted" }).click();
    await expect(page.getByRole("dialog")).toContainText("It is the least used");
    await page.keyboard.press("Escape");
    await choose(page, "Show", "Denied");
    await requests.getByRole("searchbox").fill("LOGIN-test1");
    await expect(requests.getByRole("row").filter({ hasNotText: "login-test1" })).toHaveCount(1);
    await requests
      .getByRole("button", { name: /^Explain/ })
      .first()
      .click();
    await expect(page.getByRole("dialog")).toContainText("Refused: By sample-no-login-nodes");
    await expectAccessible(page);
    await page.keyboard.press("Escape");

    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Export CSV" }).click();
    const [header, ...lines] = (await readFile(await (await download).path(), "utf8")).trim().split("\r\n");
    expect(header).toContain("index,time,vendor");
    expect(lines.length).toBeGreaterThan(0);
    for (const line of lines) expect(line).toMatch(/login-test1.*PolicyDenied/);
  });

  test("an outage and a comparison are saved as a scenario that a viewer opens by its link", async ({
    page,
    api,
    browser,
    usher,
  }) => {
    await page.goto("/simulator");
    const cost = await figure(page, "Metered cost").innerText();
    await page.getByRole("button", { name: "Add outage" }).click();
    await page.getByLabel(/^Until/).fill("");
    await expectAccessible(page);
    await page.getByRole("dialog").getByRole("button", { name: "Add outage" }).click();
    await expect(figure(page, "Metered cost")).not.toHaveText(cost);
    const outages = page.getByRole("list", { name: "Outages" });
    await expect(outages).toContainText("to the end");
    await outages.getByRole("slider").last().press("PageDown");
    await expect(outages).not.toContainText("to the end");

    await page.getByRole("button", { name: "Compare with…" }).click();
    await page.getByRole("combobox", { name: "Rule or reservation" }).fill("sample-no-login");
    await page.getByRole("option", { name: "sample-no-login-nodes" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Compare" }).click();
    const line = await page.getByRole("status").filter({ hasText: "fewer refusals" }).innerText();

    await page.getByRole("button", { name: "Save scenario" }).click();
    await page.getByRole("textbox", { name: "Name" }).fill("lic01 fails");
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(/\?scenario=/);
    await expectAccessible(page);

    const link = page.url();
    await page.getByRole("button", { name: "Delete scenario" }).click();
    await expect(page).not.toHaveURL(link);
    await page.getByRole("button", { name: "Undo" }).click();
    await expect(page).toHaveURL(link);

    await usher.restart();
    const context = await browser.newContext();
    await signIn(context, (await api.post("/users", { name: "vera", role: "viewer" })).url);
    const other = await context.newPage();
    await other.goto(page.url());
    await expect(other.getByText(line)).toBeVisible();
    await expect(other.getByRole("button", { name: "Scenario: lic01 fails" })).toBeVisible();
    await expect(other.getByRole("button", { name: "Delete scenario" })).toHaveCount(0);
    await context.close();
  });

  test("the sample history goes with the other samples, and a link to it says so", async ({ page, api }) => {
    await page.goto("/simulator");
    await expect(page).toHaveURL(/run=/);
    await api.delete("/samples");
    await page.reload();
    await expect(page.getByText("Nothing to replay yet")).toBeVisible();
    await expect(page.getByText("The link could not be followed")).toBeVisible();
    await expectAccessible(page);
  });
});

test("a workload is generated, replayed and deleted", async ({ page, api }) => {
  await api.put("/pools", { pools: [pool("MATLAB", 30, 20)] });
  await api.post("/rules/router-admission", rule("no-eve", [when("user", "eq", "eve")], { kind: "Deny", params: {} }));
  await page.goto("/simulator");
  const dialog = await newWorkload(page, "Generate a workload");
  await dialog.getByText("Burst", { exact: true }).click();
  await dialog.getByLabel("Requests").fill("");
  await dialog.getByRole("button", { name: "Generate" }).click();
  await expect(dialog.getByLabel("Requests")).toHaveAttribute("aria-invalid", "true");
  await expectAccessible(page);
  await dialog.getByLabel("Requests").fill("80");
  await dialog.getByRole("button", { name: "Generate" }).click();

  await expect(figure(page, "Jobs that waited")).toHaveText("30");
  await expect(figure(page, "Refusals")).toHaveText("0");
  await expect(page.getByRole("row", { name: /no-eve/ })).toContainText("Never matched");

  await page.getByRole("button", { name: "Delete workload" }).click();
  await page.getByRole("alertdialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("Nothing to replay yet")).toBeVisible();
});

test("an imported history says what was estimated, what is untested and which pools are missing", async ({
  page,
  api,
}) => {
  await api.put("/pools", { pools: [pool("MATLAB", 5)] });
  await api.post(
    "/rules/router-admission",
    rule("no-login", [when("clientHost", "matches", "login*")], { kind: "Deny", params: {} }),
  );
  const csv = [
    "start,end,user,vendor,feature",
    "2027-03-01 09:00,2027-03-01 10:00,ana,MLM,MATLAB",
    "2027-03-01 09:10,,bo,MLM,MATLAB",
    "2027-03-01 09:20,2027-03-01 09:50,bo,MLM,Simulink",
  ].join("\n");
  await page.goto("/simulator");
  const dialog = await newWorkload(page, "Import history");
  await dialog
    .locator("input[type=file]")
    .setInputFiles({ name: "jobs.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });
  await dialog.getByRole("button", { name: /workload/i }).click();

  await expect(figure(page, "Refusals")).toHaveText("1");
  await expect(page.getByText("Durations are estimated for 1 of 3 requests")).toBeVisible();
  await expect(page.getByText("That leaves no-login untested")).toBeVisible();
  await expect(page.getByText("1 of 3 requests ask for pools that are not in the inventory")).toBeVisible();
  await expect(page.getByText("Add MLM:Simulink")).toBeVisible();
  await expectAccessible(page);
});

test("live traffic becomes a workload", async ({ page, api }) => {
  await api.put("/pools", { pools: [pool("MATLAB", 5)] });
  await page.goto("/simulator");
  const dialog = await newWorkload(page, "Use live traffic");
  await dialog.getByRole("button", { name: "Add workload" }).click();
  await expect(dialog).toContainText("No live traffic was recorded in this period");
  await dialog.getByLabel("Until").fill("2099-01-01T00:00");
  await api.post("/admissions", { vendor: "MLM", feature: "MATLAB", user: "ana", clientHost: "n1" });
  await dialog.getByRole("button", { name: "Add workload" }).click();
  await expect(page.getByText("Of the 1 that started")).toBeVisible();
});

test("a rule is told from a reservation of its id, and a link to a deleted workload says so", async ({ page, api }) => {
  await api.put("/policy", {
    rules: [rule("twin", [], { kind: "Deny", params: {} }, { enabled: false })],
    reservations: [{ id: "twin", vendor: "MLM", feature: "MATLAB", seats: 1, when: when("user", "eq", "bo") }],
  });
  await api.put("/pools", { pools: [pool("MATLAB", 5)] });
  await api.post("/admissions", { vendor: "MLM", feature: "MATLAB", user: "ana", clientHost: "n1" });
  await api.post("/workloads/recorded", { name: "Today", from: "2020-01-01T00:00:00Z", to: "2099-01-01T00:00:00Z" });
  await page.goto("/simulator?workload=gone");
  await expect(page.getByText(/It may have been deleted. This page shows "Today"/)).toBeVisible();

  await page.getByRole("button", { name: "Compare with…" }).click();
  await page.getByRole("combobox", { name: "Rule or reservation" }).fill("twi");
  await expect(page.getByRole("option", { name: "twin (reservation)" })).toBeVisible();
  await page.getByRole("option").first().click();
  await page.getByRole("dialog").getByRole("button", { name: "Compare" }).click();
  await expect(page.getByText("No job starts at all; 1 more refusal")).toBeVisible();
  await expect(figure(page, "Mean wait")).toHaveText("Never started");
});

test("a long run shows its progress, and can be cancelled and started again", async ({ page, api }) => {
  await api.put("/pools", { pools: [pool("MATLAB", 500_000)] });
  await api.post(
    "/rules/router-admission",
    rule("pace", [], { kind: "Throttle", params: { maxPerSecond: 1, maxHoldSeconds: 0 } }),
  );
  const pools = [{ vendor: "MLM", feature: "MATLAB" }];
  const recipe = {
    shape: "burst",
    count: 400_000,
    start: "2027-03-01T00:00:00Z",
    spanMs: 1000,
    medianDurationMs: 1,
    pools,
    users: ["ana"],
    clientHosts: ["n1"],
  };
  const workload = await api.post("/workloads/generated", { name: "Flood", recipe });
  const scenario = await api.post("/scenarios", {
    name: "Endless",
    settings: { workloadId: workload.id, maxRetries: 1000 },
  });

  await page.goto(`/simulator?scenario=${scenario.id}`);
  await expect(page.getByRole("progressbar", { name: "Replaying" })).not.toHaveAttribute("aria-valuenow", "0");
  await page.getByRole("button", { name: "Cancel run" }).click();
  await expect(page.getByText("The run was cancelled.")).toBeVisible();
  await page.getByRole("button", { name: "Run again" }).click();
  await expect(page.getByRole("progressbar", { name: "Replaying" })).toBeVisible();
});
