import { expectAccessible } from "./support/axe.ts";
import { expect, test } from "./support/fixtures.ts";

test.use({ signedIn: false });

test("the printed link signs in, and leaves no token in the address", async ({ page, usher }) => {
  await page.goto(usher.signInLink);
  await expect(page.getByRole("button", { name: "Signed in as admin" })).toBeVisible();
  await expect(page).toHaveURL("/");
});

test("a visitor is asked for a link, and then gets the page they wanted", async ({ page, usher }) => {
  await page.goto("/servers");
  await expect(page.getByRole("heading", { name: "Sign in to Usher" })).toBeVisible();
  await expectAccessible(page);

  await page.getByLabel("Sign-in link").fill("not-a-link");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Sign-in link")).toHaveAccessibleDescription(/link/);

  await page.getByLabel("Sign-in link").fill(usher.signInLink);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL("/servers");
});

test("a sign-in never leads to another site", async ({ page, usher }) => {
  await page.goto(usher.signInLink.replace("#", "?next=//elsewhere.invalid/#"));
  await expect(page).toHaveURL("/");
});

test("a used link still opens the console while signed in, and is refused after signing out", async ({
  page,
  usher,
}) => {
  await page.goto(usher.signInLink);
  await expect(page).toHaveURL("/");
  await page.goto(usher.signInLink);
  await page.getByRole("button", { name: "Stay signed in as admin" }).click();
  await page.getByRole("button", { name: "Signed in as admin", exact: true }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page.getByRole("heading", { name: "Sign in to Usher" })).toBeVisible();

  await page.goto(usher.signInLink);
  await expect(page.getByRole("alert")).toContainText("link");
  await expect(page.getByLabel("Sign-in link")).toBeVisible();
});

test("someone who is signed in is asked before an invitation is used up", async ({ page, usher, api }) => {
  await page.goto(usher.signInLink);
  await expect(page).toHaveURL("/");
  const { url } = await api.post("/users", { name: "vera", role: "viewer" });
  await page.goto(url);
  await expect(page.getByText("You are signed in as admin")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Stay signed in as admin" }).click();
  await expect(page).toHaveURL("/");

  await page.goto(url);
  await page.getByRole("button", { name: "Sign in with this link instead" }).click();
  await expect(page.getByRole("button", { name: "Signed in as vera" })).toBeVisible();
});
