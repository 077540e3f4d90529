import { expectAccessible } from "./support/axe.ts";
import { choose } from "./support/choose.ts";
import { pool } from "./support/documents.ts";
import { expect, signIn, test } from "./support/fixtures.ts";

const LICENCE = `SERVER lic01.example.com 0123456789ab 27000
VENDOR MLM
INCREMENT MATLAB MLM 1.0 30-jun-2099 40 SIGN=0000
`;

const stored = async (api) => (await api.get("/pools")).pools;
const totals = async (api) => (await stored(api)).map(({ servers }) => servers.map(({ total }) => total));

async function save(page) {
  await page.getByRole("button", { name: "Save changes" }).click();
  await expect(page.getByText("Saved the inventory")).toBeVisible();
}

test("a pool is typed in by keyboard, with its errors at their fields", async ({ page, api }) => {
  await page.goto("/servers");
  await page.getByRole("button", { name: "Add the first pool" }).press("Enter");
  await expect(page.getByRole("combobox", { name: "Vendor" })).toBeFocused();
  for (const text of ["MLM", "MATLAB", "27010@lic01"]) {
    await page.keyboard.type(text);
    await page.keyboard.press("Tab");
  }
  await expect(page.getByLabel("Port, server 1")).toHaveValue("27010");

  await page.getByRole("button", { name: "Save changes" }).press("Enter");
  await expect(page.getByLabel("Total seats, server 1")).toBeFocused();
  await expect(page.getByLabel("Total seats, server 1")).toHaveAttribute("aria-invalid", "true");
  await expectAccessible(page);
  await page.keyboard.type("1,200");
  await save(page);

  const server = {
    id: "lic01:27010",
    host: "lic01",
    port: 27010,
    total: 1200,
    consumed: 0,
    reserved: 0,
    healthy: true,
    costPerSeatHour: 0,
  };
  expect(await stored(api)).toEqual([{ vendor: "MLM", feature: "MATLAB", servers: [server] }]);
});

test("servers are reordered and removed, and what was not touched is kept", async ({ page, api }) => {
  const matlab = pool("MATLAB", 1, 2, 3);
  Object.assign(matlab.servers[1], {
    id: "main",
    reserved: 1,
    limit: 0,
    manager: "flexlm",
    triad: ["lic02.example.com:27000", "b:27000", "c:27000"],
  });
  await api.put("/pools", { pools: [matlab, pool("Simulink", 4)] });
  const [{ servers }] = await stored(api);
  await page.goto("/servers");

  await page.getByRole("button", { name: "Actions, server 2" }).click();
  await page.getByRole("menuitem", { name: "Move up" }).click();
  await page.getByRole("button", { name: "Actions, server 3" }).click();
  await page.getByRole("menuitem", { name: "Remove server" }).click();
  await page.getByRole("radio", { name: "MLM:Simulink" }).check();
  await page.getByRole("button", { name: "Remove pool" }).click();
  await expect(page.getByText("Unsaved changes in 2 pools")).toBeVisible();
  await save(page);
  expect(await stored(api)).toEqual([{ vendor: "MLM", feature: "MATLAB", servers: [servers[1], servers[0]] }]);
});

test("edits outlast a reload, a discard that is undone, a stopped server and an expired session", async ({
  page,
  context,
  api,
  usher,
}) => {
  await api.put("/pools", { pools: [pool("MATLAB", 10)] });
  await page.goto("/servers");
  await page.getByLabel("Total seats, server 1").fill("25");
  await page.reload();
  await page.getByRole("button", { name: "Discard" }).click();
  await expect(page.getByLabel("Total seats, server 1")).toHaveValue("10");
  await page.getByRole("button", { name: "Undo" }).click();

  await usher.stop();
  await page.getByRole("button", { name: "Save changes" }).click();
  await expect(page.getByText("Not saved. Your changes are kept.")).toBeVisible();

  await usher.start();
  await context.clearCookies();
  await page.getByRole("button", { name: "Save changes" }).click();
  await expect(page.getByText("Your session has expired")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Sign-in link").fill(usher.signInLink);
  await page.keyboard.press("Enter");
  await expect(page.getByText("Your session has expired")).toBeHidden();
  await save(page);
  expect(await totals(api)).toEqual([[25]]);
});

test("another person's save of another pool is kept", async ({ page, api }) => {
  await api.put("/pools", { pools: [pool("MATLAB", 10), pool("Simulink", 4)] });
  await page.goto("/servers");
  await page.getByLabel("Total seats, server 1").fill("25");
  await api.put("/pools", { pools: [pool("MATLAB", 10), pool("Simulink", 8)] });
  await save(page);
  expect(await totals(api)).toEqual([[25], [8]]);
});

test("another person's save of the same field is shown before it is overwritten", async ({ page, api }) => {
  await api.put("/pools", { pools: [pool("MATLAB", 10)] });
  await page.goto("/servers");
  await page.getByLabel("Total seats, server 1").fill("25");
  await api.put("/pools", { pools: [pool("MATLAB", 99)] });
  await page.getByRole("button", { name: "Save changes" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("99");
  expect(await totals(api)).toEqual([[99]]);

  await dialog.getByText("Your version").click();
  await dialog.getByRole("button", { name: "Save as chosen" }).click();
  await expect(page.getByText("Saved the inventory")).toBeVisible();
  expect(await totals(api)).toEqual([[25]]);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByLabel("Total seats, server 1")).toHaveValue("99");
});

test("a typed price and a report that is imported meanwhile are both kept, with its expiry date", async ({
  page,
  api,
}) => {
  await api.put("/pools", { pools: [pool("MATLAB", 10)] });
  await page.goto("/servers");
  await page.getByLabel("Hourly cost, server 1").fill("2.5");
  await page.getByRole("button", { name: /^Import/ }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("textbox").first().fill(LICENCE);
  await dialog.getByRole("button", { name: "Preview" }).click();
  await choose(
    page,
    "Do these licences add to the server's seats, or replace them?",
    "Replace: these are all of its licences",
  );
  await dialog.getByRole("button", { name: "Merge into inventory" }).click();
  await expect(page.getByLabel("Total seats, server 1")).toHaveValue("40");
  await expect(page.getByRole("table", { name: "What expires when" })).toContainText(
    /30 Jun 2099.*MLM:MATLAB.*40 of 40/,
  );
  await expectAccessible(page);

  await save(page);
  expect((await stored(api))[0].servers).toMatchObject([
    { total: 40, costPerSeatHour: 2.5, expiries: [{ date: "2099-06-30" }] },
  ]);
});

test("the next user of the browser gets a clean page", async ({ page, context, api }) => {
  await api.put("/pools", { pools: [pool("MATLAB", 10)] });
  await page.goto("/servers");
  await page.getByLabel("Total seats, server 1").fill("25");
  await context.clearCookies();
  await signIn(context, (await api.post("/users", { name: "bo", role: "editor" })).url);
  await page.reload();
  await expect(page.getByLabel("Total seats, server 1")).toHaveValue("10");
});

test("one of hundreds of pools is found and duplicated, but not under a name that is taken", async ({ page, api }) => {
  await api.put("/pools", { pools: Array.from({ length: 600 }, (_, at) => pool(`toolbox${at}`, at, 5)) });
  await page.goto("/servers");
  await page.getByRole("searchbox").fill("BOX567");
  await page.getByRole("radio").check();
  await page.getByRole("button", { name: "Duplicate pool" }).click();
  await page.keyboard.type("toolbox1");
  await page.getByRole("button", { name: "Save changes" }).click();
  await expect(page.getByText("There is already a pool MLM:toolbox1.")).toBeVisible();

  await page.getByLabel("Feature").fill("copy");
  await save(page);
  expect((await totals(api)).slice(599)).toEqual([
    [599, 5],
    [567, 5],
  ]);
});

test("a product draws on tokens, needs no total, and keeps its tokens from being removed", async ({ page, api }) => {
  await api.put("/pools", { pools: [pool("solver", 5), pool("units", 20)] });
  await page.goto("/servers");
  await page.getByRole("radio", { name: "MLM:solver" }).check();
  await page.getByRole("button", { name: "Draw on a suite or tokens" }).click();
  await page.keyboard.type("unit");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("combobox", { name: "Draws on" })).toHaveAttribute("aria-invalid", "true");
  await page.getByRole("combobox", { name: "Draws on" }).fill("units");
  await page.keyboard.press("Tab");
  await page.getByLabel("Seats for each").fill("10");
  await page.getByLabel("Total seats, server 1").fill("");
  await page.getByRole("button", { name: "More settings, server 1" }).click();
  await choose(page, "Licence manager", "DSLS");
  await expect(page.getByText("has not run against a server")).toContainText("cannot steer");
  await expectAccessible(page);
  await save(page);
  expect((await stored(api))[0].draws).toEqual([{ feature: "units", seats: 10 }]);
  expect(await totals(api)).toEqual([[undefined], [20]]);
  await expect(page.getByRole("radio", { name: "no seats of its own" })).toBeChecked();

  await page.getByRole("radio", { name: "MLM:units" }).check();
  await expect(page.getByRole("button", { name: "solver: 10 seats each" })).toBeVisible();
  await page.getByRole("button", { name: "Remove pool" }).click();
  await page.getByRole("button", { name: "Save changes" }).click();
  await expect(page.getByRole("combobox", { name: "Draws on" })).toBeFocused();
  expect(await stored(api)).toHaveLength(2);
});
