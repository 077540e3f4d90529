import { expectAccessible } from "./support/axe.ts";
import { expect, signIn, test } from "./support/fixtures.ts";

test("an invited editor signs in with their link, and loses access when removed", async ({ page, browser }) => {
  await page.goto("/accounts");
  await page.getByRole("button", { name: "Invite" }).click();
  const dialog = page.getByRole("dialog", { name: "Invite someone" });
  await dialog.getByRole("textbox", { name: "Name" }).fill("admin");
  await dialog.getByRole("button", { name: "Create link" }).click();
  await expect(dialog).toContainText("already in use");
  await expectAccessible(page);

  await dialog.getByRole("textbox", { name: "Name" }).fill("<b>ana</b>");
  await dialog.getByRole("button", { name: "Role" }).click();
  await page.getByRole("option", { name: "Editor" }).click();
  await dialog.getByRole("button", { name: "Create link" }).click();
  const link = await page.getByRole("textbox", { name: "Sign-in link" }).inputValue();
  await page.getByRole("button", { name: "Done" }).click();

  const theirs = await browser.newPage();
  await theirs.goto(link);
  await expect(theirs.getByRole("button", { name: "<b>ana</b>" })).toBeVisible();
  await theirs.goto(new URL("/accounts", link).href);
  await expect(theirs.getByText("Only admins can manage accounts")).toBeVisible();

  await page.getByRole("button", { name: "Remove <b>ana</b>" }).click();
  await page.getByRole("alertdialog").getByRole("button", { name: "Remove" }).click();
  await expect(page.getByRole("row", { name: "ana" })).toHaveCount(0);
  expect((await theirs.request.get(new URL("/api/v1/session", link).href)).status()).toBe(401);
  await theirs.close();
});

test("a role is changed in its row, but the only admin cannot step down", async ({ page, api }) => {
  await api.post("/users", { name: "bo", role: "viewer" });
  await page.goto("/accounts");
  await page.getByRole("button", { name: "Role of admin" }).click();
  await page.getByRole("option", { name: "Viewer" }).click();
  await page.getByRole("button", { name: "Change my role" }).click();
  await expect(page.getByRole("alertdialog")).toContainText("This is the only admin");
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: "Role of bo" }).click();
  await page.getByRole("option", { name: "Editor" }).click();
  await expect(page.getByText("bo now has the role Editor.")).toBeVisible();
  expect((await api.get("/users")).users.map(({ role }) => role)).toEqual(["admin", "editor"]);
});

test("a token is shown once, works, and stops working when revoked", async ({ page, request }) => {
  await page.goto("/accounts");
  await expect(page.getByText("No tokens yet")).toBeVisible();
  await page.getByRole("button", { name: "New token" }).click();
  await page.getByRole("textbox", { name: "Name" }).fill("slurm-main");
  await page.keyboard.press("Enter");
  const token = await page.getByRole("textbox", { name: "Token" }).inputValue();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Done" }).click();
  await expectAccessible(page);

  const release = async () =>
    (await request.delete("/api/v1/admissions/none", { headers: { authorization: `Bearer ${token}` } })).status();
  expect(await release()).toBe(204);
  await page.getByRole("button", { name: "Revoke slurm-main" }).click();
  await page.getByRole("alertdialog").getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByText("No tokens yet")).toBeVisible();
  expect(await release()).toBe(401);
});

test.describe("in Japanese", () => {
  test.use({ locale: "ja" });

  test("the page and the server's refusals are translated", async ({ page }) => {
    await page.goto("/accounts");
    await page.getByRole("button", { name: "admin を削除" }).click();
    await page.getByRole("alertdialog").getByRole("button", { name: "削除" }).click();
    await expect(page.getByRole("alert")).toContainText("先に別のユーザーを管理者にしてください");
  });
});

test("an open page follows a demotion and a removal, and the person can sign out", async ({ page, context, api }) => {
  const { url, user } = await api.post("/users", { name: "ed", role: "editor" });
  await signIn(context, url);
  await page.clock.install();
  await page.goto("/");
  await expect(page.getByRole("link", { name: "New Rule" })).toBeVisible();

  await api.patch(`/users/${user.id}`, { role: "viewer" });
  await page.clock.fastForward(15_000);
  await expect(page.getByText("Your role is now Viewer.")).toBeVisible();
  await expect(page.getByRole("link", { name: "New Rule" })).toBeHidden();

  await api.delete(`/users/${user.id}`);
  await page.clock.fastForward(15_000);
  await expect(page.getByRole("alert")).toContainText("an admin removed your account");
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page).toHaveURL("/sign-in");
});
