import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";
import { expect, test } from "./support/fixtures.ts";
import { goTo } from "./support/navigation.ts";

/** `npm run pictures` has this test take the manual's pictures on its way. */
async function picture(page: Page, name: string): Promise<void> {
  if (!process.env.USHER_PICTURES) return;
  await page.mouse.move(0, 0);
  await page.waitForTimeout(1_500);
  await page.screenshot({ path: fileURLToPath(new URL(`../docs/pictures/${name}.png`, import.meta.url)) });
}

test.use({ demo: true, viewport: { width: 1280, height: 800 } });

test("the tutorial goes as its page says", async ({ page, api }) => {
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  await page.goto("/");

  await test.step("see who waited", async () => {
    await goTo(page, "Simulator");
    await expect(page.getByRole("region", { name: "Who waits" })).toBeVisible();
    await page
      .getByRole("button", { name: /sample-user-cap$/ })
      .first()
      .click();
    await page
      .getByRole("region", { name: "Requests" })
      .getByRole("button", { name: /^Explain/ })
      .first()
      .click();
    await expect(page.getByRole("list", { name: "What happened" })).toContainText("sample-user-cap");
    await picture(page, "story");
    await page.keyboard.press("Escape");
  });

  await test.step("write a rule, and try it on last week", async () => {
    await goTo(page, "Rules");
    await page.getByRole("link", { name: "New Rule" }).click();
    await button("Templates").click();
    await page.getByRole("menuitem", { name: "Prepaid first" }).click();
    await expect(page.getByRole("region", { name: "Summary" })).toContainText("When feature is MATLAB, fill lic01");
    await expect(page.getByRole("region", { name: "Dry run" })).toContainText("admitted");
    await picture(page, "editor");

    await button("Compare").click();
    await expect(page.getByRole("dialog")).toContainText(/metered cost down \d+%/);
    await picture(page, "compare");
    await page.keyboard.press("Escape");
    await button("Save rule").click();
    await expect(page.getByRole("row", { name: "prepaid-first" })).toBeVisible();
  });

  await test.step("watch a job wait", async () => {
    const job = { vendor: "sample", feature: "solver", user: "ana", clientHost: "node101", seats: 4, wait: true };
    const states = [];
    for (const id of ["1", "2", "3"])
      states.push((await api.post("/admissions", { ...job, job: { scheduler: "tutorial", id } })).state);
    expect(states).toEqual(["admitted", "admitted", "waiting"]);
    await goTo(page, "Live");
    await page.reload();
    await expect(page.getByRole("region", { name: "Queue" })).toContainText("rule sample-user-cap allows 8 seats");
    await page.getByRole("region", { name: "Queue" }).evaluate((card) => card.scrollIntoView({ block: "center" }));
    await picture(page, "queue");
  });

  await test.step("ask how many seats to renew", async () => {
    await goTo(page, "Advice");
    await expect(page.getByText(/^With \d+ seats, 95% of jobs start within 15 mins/)).toBeVisible({ timeout: 60_000 });
    await picture(page, "advice");
    await goTo(page, "Usage");
    await expect(page.getByRole("table", { name: "By pool" })).toContainText("Of those, desktops");
  });
});
