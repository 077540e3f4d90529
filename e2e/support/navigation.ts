import type { Page } from "@playwright/test";

const SECTION_OF = {
  Rules: "Policy",
  Lists: "Policy",
  "Options file": "Policy",
  Limiter: "Policy",
  Proposals: "Changes",
  Checks: "Changes",
  History: "Changes",
  Simulator: "Plan",
  Advice: "Plan",
  Live: "Monitor",
  Usage: "Monitor",
  "Needs attention": "Monitor",
  "Get started": "Setup",
  Servers: "Setup",
  Accounts: "Setup",
};

/** Opens a page from the navigation of a wide window. From another section, the way leads over that section's first page. */
export async function goTo(page: Page, name: keyof typeof SECTION_OF): Promise<void> {
  const link = page.getByRole("navigation", { name: "This section" }).getByRole("link", { name });
  if (!(await link.isVisible()))
    await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: SECTION_OF[name] }).click();
  await link.click();
}
