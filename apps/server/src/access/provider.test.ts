import { expect, it } from "vitest";
import { callApi } from "../testing/call-api.ts";
import { CLIENT, FormBrowser, startIdentityProvider } from "../testing/identity-provider.ts";
import { freePort } from "../testing/scratch.ts";
import { signedInUser } from "../testing/sign-in.ts";
import { startTestServer } from "../testing/test-server.ts";

async function startSite() {
  const oidcIssuer = `http://127.0.0.1:${await freePort()}`;
  const server = await startTestServer({
    ...CLIENT,
    oidcIssuer,
    oidcAdmins: ["licence-admins"],
    oidcEditors: ["cad"],
    oidcViewers: ["staff"],
  });
  const people = {
    u1: { preferred_username: "ana", groups: ["staff", "cad"] },
    u2: { preferred_username: "bo", groups: ["guests"] },
  };
  const sessionOf = (browser) => server.call("GET", "/session", { as: "anyone", headers: { cookie: browser.cookie } });
  async function signIn(login, next = "/") {
    const browser = new FormBrowser(login);
    const landing = await browser.visit(
      await browser.authorise(`${server.url}/auth/provider?next=${encodeURIComponent(next)}`),
    );
    return { browser, landing: landing.href.replace(server.url, ""), session: await sessionOf(browser) };
  }
  const startProvider = (inIdToken = false) => startIdentityProvider(oidcIssuer, server.url, people, inIdToken);
  return { server, people, signIn, sessionOf, startProvider };
}

it.each([
  ["UserInfo", false],
  ["the ID token", true],
])("gives the highest role of the groups in %s, and returns to the page asked for", async (_place, inIdToken) => {
  const site = await startSite();
  await site.startProvider(inIdToken);
  expect((await callApi("GET", `${site.server.url}/auth/methods`)).body).toEqual({ provider: true });
  expect(await site.signIn("u1", "/history?kind=rule")).toMatchObject({
    landing: "/history?kind=rule",
    session: { body: { name: "ana", role: "editor" } },
  });
});

it("turns away someone in no mapped group", async () => {
  const site = await startSite();
  await site.startProvider();
  expect(await site.signIn("u2")).toMatchObject({ landing: "/sign-in?error=NoRole", session: { status: 401 } });
});

it("follows a change of groups at the next sign-in, in every session of that person", async () => {
  const site = await startSite();
  await site.startProvider();
  const { browser } = await site.signIn("u1");
  site.people.u1.groups = ["licence-admins"];
  await site.signIn("u1");
  expect((await site.sessionOf(browser)).body.role).toBe("admin");
  site.people.u1.groups = [];
  await site.signIn("u1");
  expect((await site.sessionOf(browser)).status).toBe(401);
});

it("keeps a person apart from an invited admin of the same name, and leaves their role to the provider", async () => {
  const site = await startSite();
  await site.startProvider();
  await signedInUser(site.server, "ana", "admin");
  expect((await site.signIn("u1")).session.body).toMatchObject({ name: "ana (2)", role: "editor" });

  const { id } = (await site.server.call("GET", "/users")).body.users.find(({ source }) => source === "provider");
  expect((await site.server.call("PATCH", `/users/${id}`, { body: { role: "admin" } })).body.code).toBe(
    "ManagedByProvider",
  );
  expect((await site.server.call("POST", `/users/${id}/link`)).body.code).toBe("ManagedByProvider");
});

it("accepts the provider's answer only in the browser that asked for it", async () => {
  const site = await startSite();
  await site.startProvider();
  const callback = await new FormBrowser("u1").authorise(`${site.server.url}/auth/provider`);
  const other = new FormBrowser("u2");
  await other.visit(new URL(`${site.server.url}/auth/provider`));
  expect((await other.visit(callback)).search).toBe("?error=ProviderFailed");
  expect((await site.sessionOf(other)).status).toBe(401);
});

it("never sends the browser on to another site", async () => {
  const site = await startSite();
  await site.startProvider();
  for (const next of [
    "//elsewhere.example",
    "/\\elsewhere.example",
    "https://elsewhere.example",
    "/\t/elsewhere.example",
  ]) {
    expect((await site.signIn("u1", next)).landing).toBe("/");
  }
});

it("starts while the provider is down, and signs people in once it is up", async () => {
  const site = await startSite();
  const landing = await new FormBrowser("u1").visit(new URL(`${site.server.url}/auth/provider`));
  expect(landing.search).toBe("?error=ProviderFailed");
  await site.startProvider();
  expect((await site.signIn("u1")).session.status).toBe(200);
});
