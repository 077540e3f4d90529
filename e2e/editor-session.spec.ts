import { CLIENT, startIdentityProvider } from "../apps/server/src/testing/identity-provider.ts";
import { cleanUp, freePort } from "../apps/server/src/testing/scratch.ts";
import { RULES, RuleForm, rule, user } from "./editor/rule-form.ts";
import { expect, test } from "./support/fixtures.ts";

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

test.afterEach(cleanUp);

test("a draft outlives a session that expires under single sign-on", async ({
  page,
  context,
  api,
  usher,
  serverEnv,
}) => {
  await startIdentityProvider(serverEnv.USHER_OIDC_ISSUER, usher.url, {
    u1: { preferred_username: "ana", groups: ["cad"] },
  });
  // The provider's pages ask for a web font.
  await context.route(/^https:/, (route) => route.abort());
  await api.post(RULES, rule("shared", user("ana")));
  const form = new RuleForm(page);
  const signOn = page.getByRole("link", { name: "single sign-on" });
  await page.goto("/rules/edit/shared");
  await signOn.click();
  await page.getByPlaceholder("login").fill("u1");
  await page.getByPlaceholder("password").fill("any");
  await form.button("Sign-in").click();
  await form.button("Continue").click();

  await form.field("Value").fill("bo");
  await context.clearCookies({ domain: new URL(usher.url).hostname });
  await page.keyboard.press("ControlOrMeta+s");
  await signOn.click();
  await form.save();
  expect((await api.get(`${RULES}/shared`)).when).toEqual(user("bo"));
});
