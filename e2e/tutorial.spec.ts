import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";
import { inventedLog } from "../apps/server/src/advice/testing/desktop-history.ts";
import { expectAccessible } from "./support/axe.ts";
import { expect, test } from "./support/fixtures.ts";
import { goTo } from "./support/navigation.ts";
import { USHER_BIN } from "./support/product.ts";

const LMUTIL = `#!/bin/sh
cat <<'END'
Flexible License Manager status on Mon 3/1/2027 09:00
License server status: 27000@lic1
Vendor daemon status (on lic1):
    cadflex: UP v11.19.0
Feature usage info:
Users of DRAW_2027:  (Total of 20 licenses issued;  Total of 1 license in use)
    ana pc7 pc7 (v1.0) (lic1/27000 41), start Mon 3/1 8:00
Users of MAP_2027:  (Total of 20 licenses issued;  Total of 0 licenses in use)
Users of SUITE_F:  (Total of 20 licenses issued;  Total of 0 licenses in use)
END
`;

test.use({ viewport: { width: 1280, height: 800 } });

test.describe("from an empty store", () => {
  test.use({
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    serverEnv: async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), "usher-lmutil-"));
      writeFileSync(join(folder, "lmutil"), LMUTIL, { mode: 0o755 });
      await use({ USHER_LMUTIL: join(folder, "lmutil") });
      rmSync(folder, { recursive: true });
    },
  });

  test("the screens alone lead to a watched server, a renewal table, a rule and a job that it holds", async ({
    page,
    usher,
    request,
  }) => {
    test.slow();
    const [main, dialog] = [page.getByRole("main"), page.getByRole("dialog")];
    const follow = (name) => main.getByRole("link", { name }).click();
    const press = (name) => page.getByRole("button", { name }).click();
    const ticks = main.getByRole("img", { name: "Done" });
    await page.goto("/");
    await follow("Get started");

    await test.step("watch a licence server", async () => {
      await page.getByRole("textbox", { name: "Licence server's address" }).fill("27000@lic1.example.com");
      await expect(ticks).toHaveCount(0);
      await press("Find its pools");
      await expect(dialog).toContainText("lic1.example.com:27000");
      await press("Merge into inventory");
      await follow("See who holds the seats");
      await expect(async () => {
        await goTo(page, "Usage");
        await page.reload();
        await expect(page.getByRole("table", { name: "By user" })).toContainText("ana", { timeout: 3000 });
      }).toPass();
    });

    await test.step("read the renewal table", async () => {
      await goTo(page, "Get started");
      const log = { name: "debug.log", mimeType: "text/plain", buffer: Buffer.from(inventedLog()) };
      await page.locator("input[type=file]").setInputFiles(log);
      await press("Review 1 file");
      await press("Save workload");
      await expect(ticks).toHaveCount(2);
      await follow("Open the renewal table");
      const table = page.getByRole("table", { name: "Renewal table" });
      await expect(table.getByRole("row", { name: /SUITE_F/ })).toContainText(/\d+ to spare/, { timeout: 60_000 });
    });

    await test.step("write a first rule", async () => {
      await goTo(page, "Get started");
      await follow("Cap each user's seats");
      await expect(page.getByRole("region", { name: "Summary" })).toContainText(/DRAW_2027.*8 seats/);
      await expect(page.getByRole("region", { name: "Effect" })).toContainText("debug.log");
      await press("Save rule");
      await expect(page.getByRole("row", { name: "cap-user-seats" })).toBeVisible();
    });

    await test.step("enforce it", async () => {
      await follow("Connect a scheduler");
      const command = await page.getByRole("figure", { name: "Command" }).innerText();
      const words = command.split(/[\s\\]+/).slice(1);
      const printed = execFileSync(process.execPath, [USHER_BIN, ...words, "--cluster", "main"], { encoding: "utf8" });
      expect(printed).toContain("cadflex:DRAW_2027");
      await expect(ticks).toHaveCount(3);
      await expectAccessible(page);

      await press("New token");
      await dialog.getByRole("textbox", { name: "Name" }).fill("slurm-main");
      await press("Create token");
      const token = await dialog.getByRole("textbox", { name: "Token" }).inputValue();
      await press("Done");

      // What the hooks send for two jobs of one user.
      const job = { vendor: "cadflex", feature: "DRAW_2027", user: "bo", clientHost: "n1", seats: 5, wait: true };
      for (const id of ["1", "2"]) {
        const data = { ...job, job: { scheduler: "main", id } };
        await request.post(`${usher.url}/api/v1/admissions`, { data, headers: { Authorization: `Bearer ${token}` } });
      }
      await expect(ticks).toHaveCount(4);
      await follow("See the decisions");
      await expect(page.getByRole("region", { name: "Queue" })).toContainText("rule cap-user-seats allows 8 seats");
    });
  });
});

/** `npm run pictures` has the next test take the manual's pictures on its way. */
async function picture(page: Page, name: string): Promise<void> {
  if (!process.env.USHER_PICTURES) return;
  await page.mouse.move(0, 0);
  await page.waitForTimeout(1_500);
  await page.screenshot({ path: fileURLToPath(new URL(`../docs/pictures/${name}.png`, import.meta.url)) });
}

test.describe("on the sample site", () => {
  test.use({ demo: true });

  test("the renewal table and a draft's effect are there at once, and a job waits under a cap", async ({
    page,
    api,
  }) => {
    test.slow();
    await page.goto("/advice");
    await expect(page.getByText(/^With \d+ seats, 95% of jobs start within 15 mins/)).toBeVisible({ timeout: 60_000 });
    await picture(page, "advice");

    await goTo(page, "Rules");
    await page.getByRole("link", { name: "New Rule" }).click();
    await page.getByRole("button", { name: "Templates" }).click();
    await page.getByRole("menuitem", { name: "Prepaid first" }).click();
    await expect(page.getByRole("region", { name: "Summary" })).toContainText("When feature is MATLAB, fill lic01");
    await expect(page.getByRole("region", { name: "Effect" })).toContainText(/cost/i, { timeout: 60_000 });
    await expect(page.getByRole("region", { name: "Dry run" })).toContainText("admitted");
    await picture(page, "effect");

    const job = { vendor: "sample", feature: "solver", user: "ana", clientHost: "node101", seats: 4, wait: true };
    for (const id of ["1", "2", "3"]) await api.post("/admissions", { ...job, job: { scheduler: "tutorial", id } });
    await goTo(page, "Live");
    const queue = page.getByRole("region", { name: "Queue" });
    await expect(queue).toContainText("rule sample-user-cap allows 8 seats");
    await queue.evaluate((card) => card.scrollIntoView({ block: "center" }));
    await picture(page, "queue");
  });
});
