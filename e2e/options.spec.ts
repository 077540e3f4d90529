import { readFile } from "node:fs/promises";
import { RULES } from "./support/api.ts";
import { expectAccessible } from "./support/axe.ts";
import { rule, when } from "./support/documents.ts";
import { expect, test } from "./support/fixtures.ts";
import { goTo } from "./support/navigation.ts";

const DENY = { kind: "Deny", params: {} };
const FILE =
  "# Site policy\r\nUSER admin hunter2 all\r\nGROUP design ana ben\r\nMAX 4 solver group design\r\nTIMEOUTALL 900\r\n";

test.beforeEach(async ({ api }) => {
  await api.put("/pools", {
    pools: [{ vendor: "acme", feature: "solver", servers: [{ host: "lic1", port: 5053, total: 9 }] }],
  });
});

test("the editor shows the lines that a rule becomes, or what the file cannot say", async ({ page, api }) => {
  await api.post(RULES, rule("no-dee", [when("user", "eq", "dee")], DENY));
  await page.goto("/rules/edit/no-dee");
  await page.getByText("Also at the licence server").click();
  const lines = page.getByRole("figure", { name: "In the options file of acme" });
  await expect(lines).toHaveText("EXCLUDEALL USER dee");
  await expectAccessible(page);

  const value = page.getByLabel("Value", { exact: true });
  await value.fill("dee smith");
  await expect(page.getByText("An options file cannot say the name “dee smith”")).toBeVisible();
  await value.fill("eve");
  await value.blur();
  await expect(lines).toHaveText("EXCLUDEALL USER eve");
  await page.getByRole("button", { name: "Save rule" }).click();
  await expect(page.getByRole("row", { name: "no-dee" })).toContainText("Licence server");
  expect((await api.get(`${RULES}/no-dee`)).desktops).toBe(true);
});

test("a reservation keeps its switch, and shows its line", async ({ page, api }) => {
  await api.post("/reservations", {
    id: "for-ana",
    vendor: "acme",
    feature: "solver",
    seats: 2,
    when: when("user", "eq", "ana"),
    desktops: true,
  });
  await page.goto("/reservations/edit/for-ana");
  await page.getByLabel("Seats", { exact: true }).fill("3");
  await expect(page.getByRole("figure", { name: "In the options file of acme" })).toHaveText(
    "RESERVE 3 solver USER ana",
  );
  await page.getByRole("button", { name: "Save reservation" }).click();
  await expect.poll(() => api.get("/reservations/for-ana")).toMatchObject({ seats: 3, desktops: true });
});

test("a file is imported, shown as a diff with whom it would refuse, and downloaded with its password", async ({
  page,
  api,
}) => {
  await api.post("/admissions", { vendor: "acme", feature: "solver", user: "dee", clientHost: "n1" });
  await api.post(RULES, { ...rule("no-dee", [when("user", "eq", "dee")], DENY), desktops: true });
  await api.post(RULES, { ...rule("no-short", [when("queue", "eq", "short")], DENY), desktops: true });
  const sent: string[] = [];
  page.on("request", (request) => sent.push(request.postData() ?? ""));

  await page.goto("/");
  await goTo(page, "Options file");
  await expect(page.getByRole("button", { name: "There is no file yet" })).toBeVisible();
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "acme.opt", mimeType: "text/plain", buffer: Buffer.from(FILE) });
  await expect(page.getByText("Import the file first")).toBeVisible();
  await page.getByRole("button", { name: "Review the import" }).click();
  await page.getByRole("button", { name: "Save 2 changes" }).click();

  await expect(page.getByRole("alert").filter({ hasText: "newly refused" })).toContainText("dee: solver");
  await expect(page.getByRole("listitem").filter({ hasText: "no-short" })).toContainText("cannot say");
  await expect(page.getByRole("figure", { name: "Changes" })).toContainText("+ EXCLUDEALL user dee");
  await expectAccessible(page);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download the new file" }).click(),
  ]);
  const written = await readFile(await download.path());
  expect(written.toString().replace(/^# Usher.*\r\n/gm, "")).toBe(`${FILE}EXCLUDEALL user dee\r\n`);

  await page.locator("input[type=file]").setInputFiles({ name: "acme.opt", mimeType: "text/plain", buffer: written });
  await expect(page.getByText("The file agrees with the rules.")).toBeVisible();
  expect(sent.join()).toContain("MAX 4 solver");
  expect(sent.join()).not.toContain("hunter2");
});
