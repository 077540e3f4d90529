import { RULES } from "./support/api.ts";
import { expectAccessible } from "./support/axe.ts";
import { rule, when } from "./support/documents.ts";
import { expect, test } from "./support/fixtures.ts";

test.use({ demo: true });

test("one click in the editor says what an unsaved edit would have done to last week", async ({
  page,
  api,
  context,
}) => {
  const conditions = [when("feature", "eq", "MATLAB"), when("clientHost", "eq", "login-test1")];
  await api.post(RULES, rule("no-test-node", conditions, { kind: "Deny", params: {} }, { enabled: false }));
  await page.goto("/rules/edit/no-test-node");
  await page.getByRole("switch", { name: "Enabled" }).press("Space");
  await page.getByRole("button", { name: "Compare", exact: true }).click();

  const dialog = page.getByRole("dialog", { name: "What would this draft have done?" });
  const line = dialog.getByRole("status").filter({ hasText: "refusals" });
  await expect(line).toHaveText(
    /; \d+ more refusals, all from login-test1; no change in desktops that find no seat; metered cost down \d+%/,
  );
  await dialog.getByRole("button", { name: "ana", exact: true }).click();
  await expect(dialog.getByRole("table", { name: "Requests", exact: true })).toContainText("ana");
  await expectAccessible(page);

  await dialog
    .getByRole("button", { name: /^Explain/ })
    .first()
    .click();
  await expect(page.getByRole("dialog", { name: /^Request \d/ })).toContainText("no-test-node");
  await page.keyboard.press("Escape");

  const opened = context.waitForEvent("page");
  await dialog.getByRole("link", { name: "Open in Simulator" }).click();
  await expect((await opened).getByText(await line.innerText())).toBeVisible();
  expect((await api.get(`${RULES}/no-test-node`)).enabled).toBe(false);
});

test("a draft that is not yet in effect is not passed off as harmless", async ({ page, api }) => {
  const fields = { effectiveFrom: "2099-01-01T00:00:00Z", enabled: false };
  await api.post(RULES, rule("later", [when("user", "eq", "ana")], { kind: "Deny", params: {} }, fields));
  await page.goto("/rules/edit/later");
  await page.getByRole("switch", { name: "Enabled" }).press("Space");
  await page.getByRole("button", { name: "Compare", exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText("tried as though in effect throughout");
  await expect(page.getByRole("dialog")).toContainText("more refusals, all for user ana");
});
