import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/axe.ts";
import { choose } from "./support/choose.ts";
import { expect, test } from "./support/fixtures.ts";

const REPORT = `Flexible License Manager status on Mon 3/1/2027 09:00
License server status: 27000@lic1
Vendor daemon status (on lic1):
    acme: UP v11.19.0
    beta: UP v11.19.0
Feature usage info:
Users of solver:  (Total of 10 licenses issued;  Total of 6 licenses in use)
Users of mesher:  (Total of 4 licenses issued;  Total of 0 licenses in use)
Users of viewer:  (Uncounted, node-locked)
<b>a stray line</b>`;

const inventory = (server: object) => ({
  pools: [{ vendor: "acme", feature: "solver", servers: [{ host: "lic1", port: 27000, total: 5, ...server }] }],
});

const file = (name: string, text: string | Buffer) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

async function chooseFile(page: Page, name: string, text: string | Buffer) {
  await page.getByRole("dialog").locator("input[type=file]").setInputFiles(file(name, text));
}

test("a new site goes from its own files to a replay with waits and cost", async ({ page, api }) => {
  const log = (...lines: string[]) => lines.map((line) => line.replace(" ", ":00 (acme) ")).join("\n");
  const older = log("8:00 TIMESTAMP 3/1/2027", '22:00 OUT: "solver" ana@n1', '23:00 OUT: "solver" ana@n2');
  const newer = log(
    '23:00 OUT: "solver" ana@n2',
    "0:30 TIMESTAMP 3/2/2027",
    '1:00 IN: "solver" ana@n1',
    '2:00 IN: "solver" ana@n2',
  );
  const dialog = page.getByRole("dialog");
  await page.goto("/");
  await page.getByRole("main").locator('a[href="/start"]').click();
  await page
    .locator("input[type=file]")
    .setInputFiles([
      file("license.dat", "SERVER lic1 ANY 27000\nVENDOR acme\nINCREMENT solver acme 1.0 30-jun-2099 4 SIGN=00AA"),
      file(
        "acme.opt",
        "GROUP design ana ben\nINCLUDE solver GROUP design\nMAX 1 solver USER ALL_USERS\nEXCLUDEALL HOST kiosk",
      ),
      file("debug.log", newer),
      file("debug.log.1.gz", gzipSync(older)),
      file("notes.pdf", "%PDF-1.7"),
    ]);
  await expect(page.getByRole("list", { name: "Files" }).getByRole("listitem")).toHaveText([
    /notes.pdf.*it is a PDF/,
    /Licence file/,
    /Options file/,
    /FlexLM debug log/,
    /FlexLM debug log/,
  ]);
  await expectAccessible(page);

  await page.getByRole("button", { name: "Review 1 file" }).click();
  await expect(dialog.getByRole("row", { name: /solver/ })).toContainText("expires 2099-06-30");
  await dialog.getByRole("button", { name: "Merge into inventory" }).click();
  await page.getByRole("button", { name: "Set prices" }).click();
  await dialog.getByLabel("acme:solver on lic1:27000").fill("7");
  await page.keyboard.press("Enter");

  await page.getByRole("button", { name: "Review acme.opt" }).click();
  await expect(dialog.getByRole("list", { name: "Lines of the file" }).getByRole("listitem")).toHaveText([
    /List 2 names/,
    /Rule.*deny/i,
    /Rule.*limit/i,
    /Nothing.*host that runs the job/,
  ]);
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Save 3 changes" }).click();

  await page.getByRole("button", { name: "Review 2 files" }).click();
  await expect(dialog.getByText(/^2 requests, from/)).toBeVisible();
  await dialog.getByRole("button", { name: "Save workload" }).click();
  await page.getByRole("link", { name: "Replay debug.log" }).click();
  // The second checkout waits two hours under the limit, and six seat-hours cost 7 each.
  await expect(page.getByRole("region", { name: "Who waits" })).toContainText(/ana.*2\s?h/);
  await expect(page.getByRole("main")).toContainText(/cost\s*42/i);
  expect(JSON.stringify(await api.get("/pools"))).not.toContain("00AA");
});

test("a viewer previews an import, and cannot save it", async ({ colleague, usher }) => {
  const page = await colleague("vera", "viewer");
  await page.goto(`${usher.url}/start`);
  await page
    .locator("input[type=file]")
    .setInputFiles(file("use.csv", "time,vendor,feature,user\n2027-03-01,acme,solver,ana"));
  await page.getByRole("button", { name: "Review 1 file" }).click();
  await expect(page.getByText(/^1 request, from/)).toBeVisible();
  await expect(page.getByRole("button", { name: "Save workload" })).toBeDisabled();
});

test.describe("a status report", () => {
  test.beforeEach(async ({ page, api }) => {
    await api.put("/pools", inventory({ limit: 8 }));
    await page.goto("/servers");
    await page.getByRole("button", { name: "Import status report" }).click();
  });

  test("is previewed, asks for a vendor, and merges without losing limits or prices", async ({ page, api }) => {
    const dialog = page.getByRole("dialog");
    await dialog.getByRole("textbox", { name: "Status report" }).fill(REPORT);
    await expectAccessible(page);
    await dialog.getByRole("button", { name: "Preview" }).click();
    await expect(dialog.getByRole("row", { name: /solver/ })).toContainText(/acme.*6 \/ 10was 0 \/ 5Updated/);
    await expect(dialog.getByRole("row", { name: /mesher/ })).toContainText("Left out");
    await expect(dialog.getByText("<b>a stray line</b>")).toBeVisible();
    await expect(dialog.getByText(/viewer .* is uncounted/)).toBeVisible();
    await expectAccessible(page);

    await dialog.getByRole("combobox", { name: "Vendor of mesher" }).fill("be");
    await page.getByRole("option", { name: "beta" }).click();
    await expect(dialog.getByRole("row", { name: /mesher/ })).toContainText(/beta.*New pool/);
    await api.put("/pools", inventory({ limit: 8, costPerSeatHour: 2 }));
    await dialog.getByRole("button", { name: "Merge into inventory" }).click();
    await page.getByRole("button", { name: "Keep both changes" }).click();
    await expect(page.getByText("Merged: 2 pools changed.")).toBeVisible();
    expect((await api.get("/pools")).pools).toMatchObject([
      { feature: "solver", servers: [{ total: 10, consumed: 6, limit: 8, costPerSeatHour: 2 }] },
      { vendor: "beta", feature: "mesher" },
    ]);
    await expect(page.getByText("mesher").first()).toBeVisible();
  });

  test("is refused if it is none, and asks for a server that it does not name", async ({ page }) => {
    await chooseFile(page, "notes.txt", "Dear all");
    await expect(page.getByRole("alert")).toHaveText("This is no kind of file that Usher reads.");
    await page.getByRole("button", { name: "Remove notes.txt" }).click();
    await chooseFile(page, "part.txt", "Users of solver:  (Total of 7 licenses issued;  Total of 1 license in use)");
    await page.getByLabel("Which server is this report from?").fill("27000@lic1");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog").getByRole("row", { name: /solver/ })).toContainText("1 / 7");
  });

  test("of licences asks for each file's server, and whether they add or replace", async ({ page, api }) => {
    const licence = (id: string) =>
      file("license.dat", `SERVER this_host ${id} 27000\nINCREMENT solver acme 1.0 permanent ${id.length}`);
    await page.locator("input[type=file]").setInputFiles([licence("a"), licence("bb")]);
    await page.getByLabel("Server of license.dat", { exact: true }).fill("27000@lic1");
    await page.getByLabel("Server of license.dat (2)").fill("27000@lic2");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("button", { name: "Merge into inventory" })).toBeDisabled();
    await choose(page, "Do these licences add", "Add:");
    await page.getByRole("button", { name: "Merge into inventory" }).click();
    await expect(page.getByText("Merged: 1 pool changed.")).toBeVisible();
    expect((await api.get("/pools")).pools[0].servers).toMatchObject([{ total: 6 }, { host: "lic2", total: 2 }]);
  });

  test("shows the pool that it has added", async ({ page }) => {
    await chooseFile(page, "lmstat.txt", REPORT.replaceAll("solver", "zipper"));
    await page.getByRole("dialog").getByRole("combobox").first().fill("acme");
    await page.keyboard.press("Tab");
    await page.getByRole("button", { name: "Merge into inventory" }).click();
    await expect(page.getByRole("heading", { name: "acme:zipper" })).toBeVisible();
  });
});

test.describe("a history", () => {
  test.beforeEach(async ({ page, api }) => {
    await api.put("/pools", inventory({ consumed: 5 }));
    await page.goto("/simulator");
    await page.getByRole("button", { name: "New workload" }).first().click();
    await page.getByRole("menuitem", { name: "Import history" }).click();
  });

  test("in CSV is decoded and mapped, asks what is ambiguous, and becomes a workload", async ({ page, api }) => {
    const dialog = page.getByRole("dialog");
    const save = dialog.getByRole("button", { name: "Save workload" });
    const csv = "When;Tool;User;Minutes\n03/04/2027 09:00;solver;ana;30\n03/04/2027 10:00;mesher;bo;\nsoon;x;müller;";
    await chooseFile(page, "march.csv", Buffer.from(csv, "latin1"));
    await choose(page, "Encoding", "Windows-1252");
    await choose(page, "Feature", "Tool");
    await dialog.getByRole("combobox", { name: "Time zone of the file" }).fill("Tokyo");
    await page.getByRole("option", { name: "Asia/Tokyo" }).click();
    await choose(page, "Date order", "Day first");
    await expect(dialog.getByText(/^2 requests, from/)).toBeVisible();
    await expect(save).toBeDisabled();
    await dialog.getByRole("combobox", { name: "Vendor of mesher" }).fill("beta");

    await expect(dialog.getByRole("row", { name: /^beta:mesher/ })).toContainText("Not in the inventory");
    await expect(dialog.getByText("soon;x;müller;", { exact: true })).toBeVisible();
    await expectAccessible(page);
    await save.click();
    await expect(dialog).toBeHidden();
    expect(JSON.stringify(await api.get("/workloads"))).toMatch(/march\.csv.*2027-04-03T00:00:00/);
    await expect(page.getByText("march.csv").first()).toBeVisible();
  });

  test("of jobs says when they ask, lets that be changed, and is saved once though the answer is lost", async ({
    page,
    api,
  }) => {
    await chooseFile(
      page,
      "week.txt",
      "JobID|User|Submit|Start|End|AllocTRES\n1|ana|2027-03-01T09:00:00|2027-03-01T10:00:00|2027-03-01T11:00:00|license/solver=1",
    );
    await expect(page.getByText(/^1 request, from .*10:00/)).toBeVisible();
    await choose(page, "What do your jobs wait for?", "Licences");
    await expect(page.getByText(/^1 request, from .*09:00/)).toBeVisible();
    await page.route("**/import/workload?*", async (route) => {
      await api.post(
        `/import/workload${new URL(route.request().url()).search}`,
        "time,feature,user\n2027-03-01,solver,ana",
      );
      await route.abort();
    });
    await page.getByRole("button", { name: "Save workload" }).click();
    await expect(page.getByRole("dialog")).toBeHidden();
    expect((await api.get("/workloads")).workloads).toMatchObject([{ name: "week.txt" }]);
  });

  test("in two tables asks about each, and about a column that may be the seats", async ({ page }) => {
    await page
      .locator("input[type=file]")
      .setInputFiles([
        file("a.csv", "Time,Feature,User,Units\n2027-03-01 09:00,solver,ana,3"),
        file("b.csv", "Time,Feature,Who\n2027-03-01 10:00,solver,bo"),
      ]);
    async function map(name: string, field: RegExp, column: string) {
      await page
        .getByRole("region", { name: `Columns of ${name}` })
        .getByRole("button", { name: field })
        .click();
      await page.getByRole("option", { name: column }).click();
    }
    await map("b.csv", /User$/, "Who");
    await expect(page.getByText(/these hold counts: Units/)).toBeVisible();
    await map("a.csv", /Seats$/, "Units");
    await expect(page.getByRole("row", { name: /@unknown/ })).toHaveText([/ana.*acme:solver3/, /bo.*acme:solver1/]);
    await expect(page.getByText("b.csv: One seat is assumed for 1 row")).toBeVisible();
  });

  test("of desktops, dropped beside the zone, adds the pools that it names", async ({ page, api }) => {
    await expect(page.getByRole("button", { name: "Choose files" })).toBeVisible();
    const dataTransfer = await page.evaluateHandle(() => {
      const dragged = new DataTransfer();
      dragged.items.add(new File(['8:00:00 (cad) TIMESTAMP 3/1/2027\n9:00:00 (cad) OUT: "draw" ana@pc'], "cad.log"));
      return dragged;
    });
    await page.getByRole("heading", { name: "Import history" }).dispatchEvent("drop", { dataTransfer });
    await choose(page, "Whose checkouts are these?", "Desktops");
    await expect(page.getByRole("row", { name: /ana/ })).toContainText("Desktop");
    await page.getByRole("combobox", { name: "Licence server" }).fill("27000@lic9");
    await page.getByLabel("Seats of each pool").fill("15");
    await page.keyboard.press("Enter");
    await expect(page.getByText("Added 1 pool.")).toBeVisible();
    await expect(page.getByRole("dialog")).toBeVisible();
    expect((await api.get("/pools")).pools[1]).toMatchObject({ feature: "draw", servers: [{ total: 15 }] });
  });

  test("in a log without dates is saved only once it has one", async ({ page }) => {
    await chooseFile(page, "acme.log", '9:00:00 (acme) OUT: "solver" ana@n01');
    await expect(page.getByText("This source does not record: user groups, queue, project.")).toBeVisible();
    await expect(page.getByRole("button", { name: "Save workload" })).toBeDisabled();
    await page.getByLabel("Date of the first line").fill("12/14/2026");
    await expect(page.getByText(/as year-month-day/)).toBeVisible();
    await page.getByLabel("Date of the first line").fill("2027-03-01");
    await expect(page.getByRole("button", { name: "Save workload" })).toBeEnabled();
  });
});

const LONG = "Virtuoso_Multi_mode_Simulation_".padEnd(50, "x");
const longReport = (time: string) => `Flexible License Manager status on Mon 3/1/2027 ${time}
License server status: 27000@${"h".repeat(50)}
Vendor daemon status (on lic1):
  cdslmd: UP v11.19.0
Users of ${LONG}:  (Total of 10 licenses issued;  Total of 1 license in use)
  ${LONG} pc pc (v1) (lic1/27000 1), start Mon 3/1 8:00\n`;

test("saved reports are a history that brings its pools, and a file taken out of it still waits", async ({
  page,
  api,
}) => {
  await page.goto("/start");
  await page
    .locator("input[type=file]")
    .setInputFiles(["09:00", "09:05", "09:10"].map((time) => file(`at-${time.slice(3)}.txt`, longReport(time))));
  await page.getByRole("button", { name: "Review 3 files" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("button", { name: "Remove at-10.txt" }).click();
  await expect(dialog.getByText(/^2 reports read, about 5 minutes apart/)).toBeVisible();
  await dialog.getByRole("button", { name: "Add to inventory" }).click();
  await expect(page.getByText("Added 1 pool.")).toBeVisible();
  expect((await api.get("/pools")).pools).toMatchObject([{ feature: LONG, servers: [{ total: 10, consumed: 0 }] }]);
  await dialog.getByRole("button", { name: "Save workload" }).click();
  await expect(page.getByRole("button", { name: "Review 1 file" })).toBeVisible();
});

for (const locale of ["en", "ja"]) {
  test.describe(`in ${locale}`, () => {
    test.use({ locale });

    test("each import's dialog fits a narrow screen, with long names", async ({ page }) => {
      await page.goto("/start");
      await page
        .locator("input[type=file]")
        .setInputFiles([
          file(`${LONG}.txt`, longReport("09:00")),
          file(`${LONG}.opt`, `GROUP ${LONG} ana\nINCLUDE ${LONG} GROUP ${LONG}`),
          file(`${LONG}.csv`, `time,vendor,feature,user,${LONG}\n2027-03-01,cdslmd,${LONG},${LONG},x`),
        ]);
      const dialog = page.getByRole("dialog");
      for (const step of [0, 1, 2]) {
        await page.locator("main ol > li").nth(step).getByRole("button").first().click();
        if (step === 2) await dialog.getByRole("combobox").first().fill("cdslmd");
        await expect(dialog.locator("td, li code").first()).toBeVisible();
        for (const width of [800, 390]) {
          await page.setViewportSize({ width, height: 800 });
          const overflowing = () =>
            dialog.evaluate((root) =>
              [...root.querySelectorAll("button, input, td, p, li, h2, h3")]
                .filter((each) => each.getBoundingClientRect().right > root.getBoundingClientRect().right + 1)
                .map((each) => each.outerHTML.slice(0, 200)),
            );
          await expect.poll(overflowing).toEqual([]);
        }
        await dialog
          .locator("button", { hasText: /^(Cancel|キャンセル)$/ })
          .or(dialog.getByLabel(/^(Close|閉じる)$/))
          .first()
          .click();
        await expect(dialog).toBeHidden();
      }
    });
  });
}
