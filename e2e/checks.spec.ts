import { expectAccessible } from "./support/axe.ts";
import { pool } from "./support/documents.ts";
import { expect, test } from "./support/fixtures.ts";

test("a check is kept from a burst, edited until it fails, deleted and brought back", async ({ page, api }) => {
  await api.put("/pools", { pools: [pool("MATLAB", 10, 10)] });
  await page.goto("/checks");
  await expect(page.getByText("No checks yet")).toBeVisible();
  await page.getByRole("button", { name: "New check" }).click();
  await expect(page.getByRole("button", { name: "Keep as check" })).toBeInViewport();
  await expect(page.getByRole("radio", { name: "One request" })).toBeChecked();
  await page.getByRole("radio", { name: "Burst" }).click();
  await page.getByLabel("Request 2: ").click();
  await expect(page.getByRole("heading", { name: "Request 2 of" })).toBeVisible();
  await page.getByRole("button", { name: "Keep as check" }).click();

  const keep = page.getByRole("dialog", { name: "Keep as check" });
  await expect(keep).toContainText("after 1 earlier request, must land on lic02.");
  await keep.getByLabel("Check Id").fill("not an id");
  await keep.getByLabel("Check Id").press("Enter");
  await expect(keep.getByLabel("Check Id")).toHaveAttribute("aria-invalid", "true");
  await expectAccessible(page);
  await keep.getByLabel("Check Id").fill("spread");
  await keep.getByRole("button", { name: "Save check" }).click();
  await expect(keep).toBeHidden();
  await page.getByRole("dialog", { name: "New check" }).getByRole("button", { name: "Close" }).click();

  const row = page.getByRole("row", { name: "spread" });
  const choose = async (action: string): Promise<void> => {
    await row.getByRole("button", { name: "Actions for spread" }).click();
    await page.getByRole("menuitem", { name: action }).click();
  };
  await expect(row).toContainText("Passing");
  await choose("Edit");
  await page.getByRole("button", { name: "The request must" }).click();
  await page.getByRole("option", { name: "Be denied" }).click();
  await api.put("/checks/spread", { ...(await api.get("/checks/spread")), description: "A colleague's note" });
  await page.getByRole("button", { name: "Save check" }).click();
  await page.getByRole("button", { name: "Keep both changes" }).click();
  await expect(row).toContainText(/Failing.*A colleague's note.*must be denied.*It lands on lic02/);
  await expectAccessible(page);

  await choose("Delete");
  await expect(row).toBeHidden();
  await page.getByRole("button", { name: "Undo" }).click();
  await row.getByRole("button", { name: "Open in dry run" }).click();
  await expect(page.getByRole("heading", { name: "Request 2 of 2" })).toBeVisible();
});

test.describe("with the samples", () => {
  test.use({ demo: true });

  test("going back from the override leaves the rule enabled", async ({ page, api }) => {
    await page.goto("/");
    const toggle = page.getByRole("switch", { name: "Enable sample-no-login-nodes" });
    await toggle.press("Space");
    const dialog = page.getByRole("alertdialog", { name: "This change needs a reason" });
    await expect(dialog).toContainText("sample-login-node-is-denied");
    await dialog.getByRole("button", { name: "Override" }).click();
    await expect(dialog).toContainText("Say why this change is right.");
    await expectAccessible(page);
    await dialog.getByRole("button", { name: "Go back" }).click();
    await expect(toggle).toBeChecked();
    expect((await api.get("/history")).revision).toBe(1);
  });
});
