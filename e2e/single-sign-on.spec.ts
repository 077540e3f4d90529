import { CLIENT, startIdentityProvider } from "../apps/server/src/testing/identity-provider.ts";
import { cleanUp, freePort } from "../apps/server/src/testing/scratch.ts";
import { expect, test } from "./support/fixtures.ts";

const people = { u1: { preferred_username: "ana", groups: ["cad"] }, u2: { preferred_username: "bo", groups: [] } };

// To a browser, localhost and 127.0.0.1 are two sites, as Usher and a provider are.
test.use({
  signedIn: false,
  serverEnv: async ({ browserName: _ }, use) =>
    use({
      USHER_OIDC_ISSUER: `http://localhost:${await freePort()}`,
      USHER_OIDC_CLIENT_ID: CLIENT.oidcClientId,
      USHER_OIDC_CLIENT_SECRET: CLIENT.oidcClientSecret,
      USHER_OIDC_EDITORS: "cad",
    }),
});

test.beforeEach(async ({ usher, serverEnv, context }) => {
  await startIdentityProvider(serverEnv.USHER_OIDC_ISSUER ?? "", usher.url, people);
  // The provider's pages ask for a web font.
  await context.route(/^https:/, (route) => route.abort());
});

test.afterEach(cleanUp);

async function signInAs(page, login) {
  await page.getByRole("link", { name: "single sign-on" }).click();
  await page.getByPlaceholder("login").fill(login);
  await page.getByPlaceholder("password").fill("any");
  await page.getByRole("button", { name: "Sign-in" }).click();
  await page.getByRole("button", { name: "Continue" }).click();
}

test("a member of a mapped group lands, signed in, on the page they asked for", async ({ page }) => {
  await page.goto("/history");
  await signInAs(page, "u1");
  await expect(page.getByRole("button", { name: "Signed in as ana" })).toBeVisible();
  await expect(page).toHaveURL("/history");
});

test("someone in no mapped group is told why they cannot sign in", async ({ page }) => {
  await page.goto("/");
  await signInAs(page, "u2");
  await expect(page.getByRole("alert")).toContainText("group");
});

test("a draft outlasts the session, and is saved after signing in again in another tab", async ({
  page,
  context,
  api,
}) => {
  await page.goto("/lists/new");
  await signInAs(page, "u1");
  await page.getByLabel("List Id").fill("guests");
  await context.clearCookies({ name: "usher_session" });
  await page.evaluate(() => dispatchEvent(new Event("visibilitychange")));
  await expect(page.getByText("Your session has expired")).toBeVisible();
  await expect(page.getByLabel("List Id")).toHaveValue("guests");

  const opening = context.waitForEvent("page");
  await page.getByRole("link", { name: "single sign-on" }).click();
  await expect((await opening).getByRole("button", { name: "Signed in as ana" })).toBeVisible();
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByRole("row", { name: "guests" })).toBeVisible();
  expect((await api.get("/history")).entries[0].actor).toBe("ana");
});
