import { expectAccessible } from "./support/axe.ts";
import { FIRST_LOAD_BUDGET_KB, firstLoadKb } from "./support/first-load.ts";
import { expect, test } from "./support/fixtures.ts";

const PATHS = [
  "/",
  "/rules/new?template=prepaid-first",
  "/rules/edit/sample-shed-load",
  "/reservations/edit/sample-apollo",
  "/options",
  "/lists",
  "/lists/edit/contractors",
  "/proposals",
  "/proposals/1",
  "/servers",
  "/simulator",
  "/advice",
  "/advice?topic=rules",
  "/usage",
  "/usage?workload=sample-week",
  "/start",
  "/live",
  "/pools/sample/MATLAB",
  "/attention",
  "/checks",
  "/history",
  "/limiter",
  "/accounts",
  "/no-such-page",
  "/sign-in",
];
const JAPANESE = /[\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Han}]/u;

test.use({ demo: true });

for (const [language, width] of [
  ["en", 1440],
  ["ja", 390],
]) {
  test.describe(`in ${language}, ${width} px wide`, () => {
    test.use({ locale: language, viewport: { width, height: 900 } });

    for (const path of PATHS) {
      test(`${path} follows the browser's language, fits and is accessible`, async ({ page, api }) => {
        const list = { id: "contractors", values: ["ana", "bo"] };
        await api.post("/lists", list);
        const title = language === "ja" ? "協力会社を減らす" : "Fewer contractors";
        await api.post("/proposals", {
          title,
          edits: [{ kind: "list", id: list.id, value: { ...list, values: ["bo"] } }],
        });
        // A page of several loads has no spinner for a moment between them.
        await page.goto(path, { waitUntil: "networkidle" });
        const heading = await page.getByRole("heading", { level: 1 }).innerText();
        await expect(page.locator(".animate-spin, [aria-busy=true]")).toHaveCount(0);
        await expect(page.locator("html")).toHaveAttribute("lang", language);
        // A pool's heading is its name.
        expect(JAPANESE.test(heading)).toBe(language === "ja" && !path.startsWith("/pools/"));
        await expect(page.getByRole("alert")).toHaveCount(0);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
        await expectAccessible(page);
      });
    }
  });
}

test("the chosen language and theme are remembered", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("button", { name: "Theme" }).click();
  await page.getByRole("menuitemradio", { name: "Dark" }).click();
  await page.getByRole("button", { name: "Language" }).click();
  await page.getByRole("menuitemradio", { name: "日本語" }).click();
  await expect(page.getByRole("row", { name: "sample-no-login-nodes" })).toContainText("場合");

  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("ルール");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});

test("the first key skips the navigation", async ({ page }) => {
  await page.goto("/");
  await expect(page.getByRole("table")).toBeVisible();
  await page.keyboard.press("Tab");
  await expect(page.getByRole("link", { name: "Skip to content" })).toBeInViewport();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("main")).toBeFocused();
});

test("the first load of the rules page keeps to its budget of script", async ({ page, usher }) => {
  expect(await firstLoadKb(page, usher.url)).toBeLessThanOrEqual(FIRST_LOAD_BUDGET_KB);
});

test("Back closes a dialog, also where it stays on the same page", async ({ page }) => {
  await page.goto("/?q=apollo");
  await page.getByRole("link", { name: "Rules", exact: true }).click();
  await page.getByRole("button", { name: "Import / export" }).click();
  await page.getByRole("menuitem", { name: "Import a rule file" }).click();
  await expect(page.getByRole("dialog", { name: "Import a rule file" })).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("searchbox")).toHaveValue("apollo");
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("a page that the server was too busy for loads by itself", async ({ page }) => {
  const json = { code: "TooManyRequests", detail: "Too busy" };
  await page.route("**/api/v1/checks", (route) =>
    route.fulfill({ status: 429, headers: { "Retry-After": "1" }, json }),
  );
  await page.goto("/checks");
  await expect(page.getByRole("alert")).toContainText("Too busy");
  await page.unrouteAll();
  await expect(page.getByRole("table")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});
