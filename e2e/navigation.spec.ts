import { expect, test } from "./support/fixtures.ts";

const SECTIONS = {
  Policy: ["Rules", "Lists", "Options file", "Limiter"],
  Changes: ["Proposals", "Checks", "History"],
  Plan: ["Simulator", "Advice"],
  Monitor: ["Live", "Usage", "Needs attention"],
  Setup: ["Get started", "Servers", "Accounts"],
};

const sections = (page) => page.getByRole("navigation", { name: "Main" });
const pages = (page) => page.getByRole("navigation", { name: "This section" });

test("five sections lead to every page by keyboard, and mark the one on screen", async ({ page }) => {
  await page.goto("/");
  await expect(sections(page).getByRole("link")).toHaveText(Object.keys(SECTIONS));
  for (const [section, names] of Object.entries(SECTIONS)) {
    await sections(page).getByRole("link", { name: section }).press("Enter");
    await expect(pages(page).getByRole("link")).toHaveText(names);
    for (const name of names) {
      await pages(page).getByRole("link", { name }).press("Enter");
      await expect(pages(page).locator("[aria-current=page]")).toHaveText(name);
      await expect(sections(page).locator("[aria-current]")).toHaveText(section);
    }
  }
  await page.goto("/reservations/new");
  await expect(pages(page).locator("[aria-current=page]")).toHaveText("Rules");
});

test("a narrow window has the sections in a menu", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto("/");
  await sections(page).getByRole("button", { name: "Policy" }).click();
  await page.getByRole("menuitemradio", { name: "Setup" }).click();
  await pages(page).getByRole("link", { name: "Accounts" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Accounts");
});

test("only an admin is offered Accounts", async ({ colleague, usher }) => {
  const viewer = await colleague("vic", "viewer");
  await viewer.goto(`${usher.url}/servers`);
  await expect(pages(viewer).getByRole("link")).toHaveText(["Get started", "Servers"]);
});
