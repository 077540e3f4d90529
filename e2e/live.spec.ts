import { type Api, RULES } from "./support/api.ts";
import { expectAccessible } from "./support/axe.ts";
import { expect, signIn, test } from "./support/fixtures.ts";

const LIC01 = "lic01.example.com:27000";
const servers = ["lic01", "lic02"].map((name) => ({ host: `${name}.example.com`, port: 27000, total: 10 }));
const pools = [{ vendor: "MLM", feature: "MATLAB", servers }];

const ask = (api: Api, user: string, fields = {}) =>
  api.post("/admissions", { vendor: "MLM", feature: "MATLAB", user, clientHost: "login1", ...fields });

async function run(api: Api, user: string, id: string, seats: number) {
  const admission = await ask(api, user, { seats, job: { scheduler: "slurm", id } });
  await api.post(`/admissions/${admission.id}/dispatch`, { hosts: ["n07"] });
}

const report = (inUse: number) => `License server status: 27000@lic01.example.com
lic01.example.com: license server UP (MASTER) v11.19.0
Vendor daemon status (on lic01.example.com):
  MLM: UP v11.19.0
Feature usage info:
Users of MATLAB:  (Total of 10 licenses issued;  Total of ${inUse} licenses in use)
  "MATLAB" v44, vendor: MLM, expiry: 01-jan-2030
    dee ws4 /dev/tty (v44) (lic01.example.com/27000 101), start Mon 3/2 9:05, ${inUse} licenses
`;

test("an empty site is pointed to its next step", async ({ page }) => {
  await page.goto("/live");
  await expect(page.getByText("No decisions yet")).toBeVisible();
  await expect(page.getByRole("link", { name: "Go to servers" })).toBeVisible();
  await expectAccessible(page);
});

test("seats, shortfall and health follow admissions and polls without a reload", async ({ page, api }) => {
  await api.put("/pools", { pools });
  await page.goto("/live");
  const row = page.getByRole("row").filter({ has: page.getByRole("rowheader", { name: LIC01 }) });
  await expect(row.getByRole("img", { name: /0 of 10/ })).toBeVisible();

  await run(api, "ana", "4711", 3);
  await expect(row.getByRole("img", { name: /3 of 10/ })).toBeVisible();
  await api.post("/polls?staleAfter=300", report(8));
  await expect(row).toContainText("1 seat short");
  await expectAccessible(page);

  await api.post("/polls?staleAfter=1", report(8));
  await expect(row).toContainText("The last poll is too old to trust.");
  await row.getByRole("button", { name: "Use inventory figures" }).click();
  await page.getByRole("alertdialog").getByRole("button", { name: "Use inventory figures" }).click();
  await expect(row.getByText("Healthy", { exact: true })).toBeVisible();
});

test("an admin sees who still holds a draining server, and releases them", async ({ page, api }) => {
  await api.put("/pools", { pools });
  await run(api, "ana", "4711", 2);
  const then = [{ kind: "KeepOff", params: { target: LIC01 } }];
  await api.post(RULES, { id: "drain-lic01", when: { type: "allOf", items: [] }, then });
  await page.goto("/live");
  await expect(page.getByText("Draining")).toBeVisible();

  await page.getByRole("button", { name: `Holders: MLM:MATLAB, ${LIC01}` }).click();
  await expect(page.getByRole("dialog").getByRole("row", { name: /ana Job 4711 on n07 2 seats/ })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Release ana's seats of MLM:MATLAB" }).click();
  await page.getByRole("alertdialog").getByRole("button", { name: "Release" }).click();
  await expect(page.getByText("Nobody holds a seat")).toBeVisible();
  await expect(page.getByRole("alertdialog")).toHaveCount(0);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(page.getByText("Drained", { exact: true })).toBeVisible();
  await expect(page.getByRole("row", { name: /ana 4711 .*Released by hand by / })).toBeVisible();
});

test("a server's holders show across pools, fit a narrow window, and are not called nobody when unknown", async ({
  page,
  api,
}) => {
  const simulink = { vendor: "MLM", feature: "Distrib_Computing_Toolbox", servers: [{ ...servers[0], consumed: 3 }] };
  await api.put("/pools", { pools: [...pools, simulink] });
  await run(api, "ana.lee.of.the.fluid.dynamics.group", "4711", 2);
  await page.setViewportSize({ width: 800, height: 800 });
  await page.goto("/live");
  await page.getByRole("button", { name: `Holders: MLM:Distrib_Computing_Toolbox, ${LIC01}` }).click();
  await expect(page.getByText("The holders are unknown")).toBeVisible();
  await page.getByRole("radio", { name: "All pools" }).click();
  await expect(page.getByRole("dialog")).toContainText("2 seats of MLM:MATLAB");
  await expect(page.getByRole("dialog")).toContainText("who holds 3 seats");
  await page.keyboard.press("Escape");
  await page.getByRole("radio", { name: "Holders" }).click();
  const activity = page.getByRole("region", { name: "Activity" });
  await expect(activity.getByRole("button", { name: /^Release/ })).toBeVisible();
  const [table, card] = [await activity.getByRole("table").boundingBox(), await activity.boundingBox()];
  expect(table.width).toBeLessThanOrEqual(card.width);
});

test("a large site is paged and searched by the server", async ({ page, api }) => {
  await api.put("/pools", { pools: Array.from({ length: 300 }, (_, n) => ({ ...pools[0], feature: `F${n}` })) });
  const answer = page.waitForResponse(/\/live\/pools/);
  await page.goto("/live");
  expect((await (await answer).json()).pools).toHaveLength(5);
  await page.getByRole("searchbox", { name: "Find a pool or server" }).fill("f299");
  await page.getByRole("link", { name: "MLM:F299" }).click();
  await expect(page.getByRole("slider")).toHaveAttribute("aria-valuetext", /Total seats: 20$/);
});

test("a refusal is found by its job and explained by a rule that has since been deleted", async ({ page, api }) => {
  await api.put("/pools", { pools });
  const when = { type: "compare", fact: "user", op: "eq", value: "<b>bo</b>" };
  await api.post(RULES, { id: "not-bo", when, then: [{ kind: "Deny", params: { reason: "Ask IT first" } }] });
  await expect(ask(api, "<b>bo</b>", { job: { scheduler: "slurm", id: "9001" } })).rejects.toThrow("PolicyDenied");
  await api.delete(`${RULES}/not-bo`);
  for (let count = 0; count < 30; count++) await api.delete(`/admissions/${(await ask(api, "ana")).id}`);

  await page.goto("/live");
  const why = page.getByRole("button", { name: /^Why\?/ });
  await expect(why).toHaveCount(25);
  await page.getByRole("button", { name: "Show older decisions" }).click();
  await expect(why).toHaveCount(31);
  await ask(api, "cy");
  await expect(why).toHaveCount(32);
  await page.getByRole("searchbox", { name: "Search by user or job" }).fill("9001");
  await expect(why).toHaveCount(1);
  await expect(page.getByRole("cell", { name: "<b>bo</b>", exact: true })).toBeVisible();
  await why.click();
  await expect(page.getByRole("dialog")).toContainText("Ask IT first");
  await expectAccessible(page);
  await page.reload();
  await expect(page.getByRole("dialog")).toContainText("not-bo");
  await page.keyboard.press("Escape");
  await page.getByRole("searchbox", { name: "Search by user or job" }).fill("cy");
  await expect(why).toHaveCount(1);
  await ask(api, "cy");
  await expect(why).toHaveCount(2);
});

test("the last figures stay, with a warning, while the server is away", async ({ page, api, usher }) => {
  await api.put("/pools", { pools });
  await page.goto("/live");
  await expect(page.getByRole("rowheader", { name: LIC01 })).toBeVisible();
  await usher.stop();
  await expect(page.getByRole("alert").first()).toBeVisible();
  await expect(page.getByRole("rowheader", { name: LIC01 })).toBeVisible();
  await usher.start();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test.describe("a viewer who reads Japanese", () => {
  test.use({ locale: "ja", signedIn: false });

  test("sees holders and reasons in Japanese, and cannot release", async ({ page, api, context }) => {
    await api.put("/pools", { pools: [{ ...pools[0], servers: [servers[0], { ...servers[1], healthy: false }] }] });
    await run(api, "ana", "4711", 2);
    await signIn(context, (await api.post("/users", { name: "vi", role: "viewer" })).url);
    await page.goto("/live");
    await expect(page.getByText("インベントリでこのサーバーは異常とされています。")).toBeVisible();
    await page.getByRole("radio", { name: "保持者" }).click();
    await expect(page.getByRole("row", { name: /ana ジョブ 4711（n07）.*開始済み/ })).toBeVisible();
    await expect(page.getByRole("button", { name: /解放/ })).toHaveCount(0);
  });
});

test("the queue shows who waits, where and why, and each cluster's agent", async ({ page, api }) => {
  const matlab = { vendor: "MLM", feature: "MATLAB", clientHost: "login1" };
  await api.put("/pools", { pools: [{ ...pools[0], servers: [servers[0]] }] });
  const then = [{ kind: "Limit", params: { seats: 8, per: "user" } }];
  await api.post(RULES, { id: "cap", when: { type: "allOf", items: [] }, then });
  const running = await ask(api, "ana", { seats: 8, timeLimitMs: 3_600_000 });
  await api.post(`/admissions/${running.id}/dispatch`, {});
  await ask(api, "bo", { seats: 5, wait: true, job: { scheduler: "ci", id: "build-9" } });
  const waiting = [{ id: "77_1", requests: [{ ...matlab, user: "ana" }] }];
  await api.post("/admissions/schedulers/slurm-main/round", { version: "1", waiting });

  await page.goto("/live");
  await expect(page.getByRole("region", { name: "Clusters" })).toContainText(/slurm-main.*Agent running.*Last heard/);
  const queue = page.getByRole("region", { name: "Queue" });
  await expect(queue.getByRole("row", { name: /No. 1 in Usher bo .*Seats expected by/ })).toBeVisible();
  const pending = queue.getByRole("row", { name: /No. 1 in slurm-main ana Job 77_1/ });
  await expect(pending.getByRole("link", { name: "Open cap" })).toBeVisible();
  await expect(pending.getByRole("button")).toHaveCount(0);
  await expectAccessible(page);

  await queue.getByRole("button", { name: /^Remove bo's job/ }).click();
  await page.getByRole("alertdialog").getByRole("button", { name: "Remove" }).click();
  await expect(queue).toContainText("1 job waiting");
});

test("tokens show what they draw on, and Holders names who takes more than was asked for", async ({ page, api }) => {
  const server = { host: "lic01.example.com", port: 27000 };
  const solver = { vendor: "MLM", feature: "solver", servers: [server], draws: [{ feature: "units", seats: 10 }] };
  await api.put("/pools", {
    pools: [{ vendor: "MLM", feature: "units", servers: [{ ...server, total: 50 }] }, solver],
  });
  const { id } = await ask(api, "ana", { feature: "solver", job: { scheduler: "slurm", id: "4711" } });
  await api.post(`/admissions/${id}/dispatch`, { hosts: ["n07", "cn07.hpc"] });
  const checkouts = [
    { user: "ana", host: "cn07", seats: 14 },
    { user: "bo", host: "cn07", seats: 5 },
    { user: "cy", host: "pc3", seats: 5 },
  ];
  await api.post("/polls", {
    server: LIC01,
    features: [{ vendor: "MLM", feature: "units", total: 50, inUse: 24, checkouts }],
  });
  await page.goto("/live");
  await expect(page.getByText("24 of 50 seats taken.")).toBeVisible();
  await expect(page.getByText("Each seat takes 10 of units")).toBeVisible();

  await page.getByRole("radio", { name: "Holders" }).click();
  const drawn = page.getByRole("row").filter({ hasText: "10 seats of MLM:units for solver" });
  await expect(drawn).toContainText("Checked out");
  await page.getByText("Only overdrawn and undeclared (2)").click();
  await expect(drawn).toBeHidden();
  await expect(page.getByRole("row").filter({ hasText: "Job 4711 on cn07" })).toContainText(/4 seats.*Overdrawn/);
  await expect(page.getByRole("row").filter({ hasText: "no admission" })).toContainText("bo");
  await expectAccessible(page);
});
