import type { Page } from "@playwright/test";

/** Picks an option of a select: the last of that name, which is a dialog's if one is open. */
export async function choose(page: Page, select: string, option: string | RegExp): Promise<void> {
  await page.getByRole("button", { name: select }).and(page.locator("[aria-haspopup=listbox]")).last().click();
  await page.getByRole("option", { name: option }).click();
}
