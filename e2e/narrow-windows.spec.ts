import type { Locator, Page, Request } from "@playwright/test";
import { misfitsAt } from "./support/fit.ts";
import { expect, test } from "./support/fixtures.ts";
import { buildLongNamedSite, LONG } from "./support/long-named-site.ts";

const WIDTHS = [390, 800];
const WIDTH_OF_ALL_LINKS = 768;

/** Each page, with the presses that lead to each of its dialogs and panels. */
const PAGES: Record<string, RegExp[][]> = {
  "/": [
    [/^Import \/ export/, /^Import a rule file/],
    [/^Actions for deny/, /^Delete/],
  ],
  "/rules/new?template=prepaid-first": [[/^Compare/], [/^Add to proposal/]],
  [`/rules/edit/${LONG.rule}`]: [[/^Who and when/], [/^One request/]],
  [`/reservations/edit/${LONG.reservation}`]: [],
  "/options": [],
  "/lists": [],
  [`/lists/edit/${LONG.list}`]: [],
  "/proposals": [],
  "/proposals/1": [[/^Change the time/]],
  "/servers": [[/^Import/]],
  "/simulator": [
    [/^Explain/],
    [/^Compare with/],
    [/^New workload/, /^Generate/],
    [/^New workload/, /^Import history/],
    [/^Add outage/, /^Add outage/],
  ],
  "/advice": [[/^Yearly prices/]],
  "/advice?topic=rules": [],
  "/usage": [],
  "/usage?workload=WORKLOAD": [],
  "/start": [[/^Set prices/]],
  "/live": [[/^Why\?/], [/^Holders: /], [/^Holders$/]],
  [`/pools/${LONG.vendor}/${LONG.feature}`]: [],
  "/attention": [],
  "/checks": [[/^New check/], [/^Actions for check/, /^Edit/]],
  "/history": [[/^Roll back/]],
  "/limiter": [[/^Adjust the workload/]],
  "/accounts": [[/^Invite/], [/^Remove ana/]],
  "/no-such-page": [],
  "/sign-in": [],
};

const PRESSABLE = "button, summary, [role=menuitem]";

/** Gives the function that waits until nothing is being fetched or worked out. */
function watchActivity(page: Page): () => Promise<void> {
  const fetching = new Set<Request>();
  page.on("request", (request) => {
    if (request.isNavigationRequest()) fetching.clear();
    fetching.add(request);
  });
  page.on("requestfinished", (request) => fetching.delete(request));
  page.on("requestfailed", (request) => fetching.delete(request));
  const busy = page.locator(".animate-spin, [aria-busy=true], [role=progressbar]");
  return async () => {
    // One load often leads to another, so a single quiet moment proves nothing.
    let quietLooks = 0;
    async function look(): Promise<number> {
      quietLooks = fetching.size + (await busy.count()) === 0 ? quietLooks + 1 : 0;
      return quietLooks;
    }
    await expect.poll(look, { intervals: [80], timeout: 90_000 }).toBeGreaterThan(3);
  };
}

/** Finds a control by its English name, and from then on by its place, which is the same in any language. */
function createFinder(page: Page): (key: string, name: RegExp) => Promise<Locator> {
  const places = new Map<string, number>();
  const scope = page.locator("main, [role=dialog], [role=menu]").last();
  return async (key, name) => {
    if (!places.has(key)) {
      const roles = ["button", "radio", "menuitem", "tab"] as const;
      const named = roles.map((role) => scope.getByRole(role, { name })).reduce((one, other) => one.or(other));
      const element = await named.first().elementHandle();
      places.set(key, await scope.locator(PRESSABLE).evaluateAll((all, one) => all.indexOf(one), element));
    }
    return scope.locator(PRESSABLE).nth(places.get(key) as number);
  };
}

test.use({ viewport: { width: 800, height: 900 } });

test("every page and its dialogs fit 390 and 800 px in both languages, with names of 50 characters", async ({
  page,
  api,
}) => {
  test.slow();
  const workload = await buildLongNamedSite(api);
  const [find, settle] = [createFinder(page), watchActivity(page)];

  async function expectToFit(place: string): Promise<void> {
    await settle();
    for (const width of WIDTHS) expect.soft(await misfitsAt(page, width), `${place} at ${width} px`).toEqual([]);
  }

  for (const [language, inMenu] of Object.entries({ en: "English", ja: "日本語" })) {
    await page.goto("/");
    await page.getByRole("button", { name: "Language" }).click();
    await page.getByRole("menuitemradio", { name: inMenu }).click();
    expect.soft(await misfitsAt(page, WIDTH_OF_ALL_LINKS), `the navigation in ${language}`).toEqual([]);
    for (const [path, ways] of Object.entries(PAGES)) {
      await page.goto(path.replace("WORKLOAD", workload));
      await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
      await expect(page.locator("html")).toHaveAttribute("lang", language);
      await expectToFit(`${path} in ${language}`);
      for (const presses of ways) {
        for (const [step, name] of presses.entries()) {
          await (await find(`${path} ${step} ${name}`, name)).click();
          await expectToFit(`${path} in ${language}, after ${name}`);
        }
        await page.keyboard.press("Escape");
      }
    }
  }
});
