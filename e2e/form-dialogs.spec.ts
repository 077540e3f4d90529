import { expect, test } from "./support/fixtures.ts";

test.use({ demo: true });

test("a refused form goes to its first error, and each error leaves as it is corrected", async ({ page }) => {
  await page.goto("/simulator");
  await page.getByRole("button", { name: "New workload" }).click();
  await page.getByRole("menuitem", { name: "Generate a workload" }).click();
  const dialog = page.getByRole("dialog", { name: "Generate a workload" });
  const [hours, bursts] = [dialog.getByLabel("Length in hours"), dialog.getByLabel("Bursts")];
  await dialog.getByText("Burst", { exact: true }).click();
  await expect(hours).toHaveValue("1");
  await hours.fill("");
  await bursts.fill("0");
  await dialog.getByRole("button", { name: "Generate" }).click();
  await expect(hours).toBeFocused();
  await expect(hours).toHaveAccessibleDescription("Enter a length above 0 and up to a year.");
  await hours.fill("2");
  await expect(hours).not.toHaveAttribute("aria-invalid");
  await expect(bursts).toHaveAttribute("aria-invalid", "true");

  // A field that is no longer shown cannot hold the form up.
  await dialog.getByText("Steady", { exact: true }).click();
  await dialog.getByRole("button", { name: "Generate" }).click();
  await expect(page.getByRole("button", { name: /Steady, seed 1/ })).toBeVisible();
});

test("pasted text that is no rule is refused at its field", async ({ page }) => {
  await page.goto("/simulator");
  await page.getByRole("button", { name: "Compare with…" }).click();
  const dialog = page.getByRole("dialog", { name: "Compare with a draft" });
  await dialog.getByText("Paste JSON").click();
  const text = dialog.getByRole("textbox");
  await text.fill("{");
  await dialog.getByRole("button", { name: "Compare" }).click();
  await expect(text).toBeFocused();
  await expect(text).toHaveAccessibleDescription(/^This is not JSON/);
  await text.fill("{}");
  await expect(text).toHaveAccessibleDescription(/^Rule › Id: Required/);
});
