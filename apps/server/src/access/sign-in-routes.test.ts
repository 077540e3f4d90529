import { DAY_MS } from "@usher/engine";
import { expect, it } from "vitest";
import { describeOnBothDatabases } from "../testing/databases.ts";
import { redeem, signedInUser } from "../testing/sign-in.ts";
import { startTestServer } from "../testing/test-server.ts";

const WRONG_LINK = "http://usher.example/sign-in#wrong";

const invite = async (server, name = "ana") =>
  (await server.call("POST", "/users", { body: { name, role: "viewer" } })).body.url;

async function withClock(settings = {}) {
  const clock = { now: Date.now() };
  return { clock, server: await startTestServer({ ...settings, now: () => clock.now }) };
}

describeOnBothDatabases("a sign-in link", (database) => {
  it("works once, however many try it together", async () => {
    const server = await startTestServer(await database.create());
    const link = await invite(server);
    const answers = await Promise.all([1, 2, 3, 4].map(() => redeem(server.url, link)));
    expect(answers.map(({ status }) => status).sort()).toEqual([204, 401, 401, 401]);
  });

  it("expires after a week", async () => {
    const { clock, server } = await withClock(await database.create());
    const link = await invite(server);
    clock.now += 7 * DAY_MS;
    expect((await redeem(server.url, link)).body.code).toBe("InvalidLink");
  });

  it("opens a session that lasts until 30 days after the last visit", async () => {
    const { clock, server } = await withClock(await database.create());
    const { options } = await signedInUser(server, "ana", "viewer");
    for (const [days, status] of [
      [29, 200],
      [29, 200],
      [30, 401],
    ]) {
      clock.now += days * DAY_MS;
      expect((await server.call("GET", "/session", options)).status).toBe(status);
    }
  });
});

it("ends the session on the server at sign-out", async () => {
  const server = await startTestServer();
  const { options } = await signedInUser(server, "ana", "viewer");
  await server.call("DELETE", "/session", options);
  expect((await server.call("GET", "/session", options)).status).toBe(401);
});

it("sets an HttpOnly, SameSite cookie, which is Secure behind TLS", async () => {
  const cookieFrom = async (server, name, headers) =>
    (await redeem(server.url, await invite(server, name), headers)).headers.get("set-cookie");
  const plain = await startTestServer();
  expect(await cookieFrom(plain, "ana")).toMatch(/; HttpOnly; SameSite=Lax$/);
  expect(await cookieFrom(plain, "bo", { "x-forwarded-proto": "https" })).toContain("; Secure");
  expect(await cookieFrom(await startTestServer({ publicUrl: "https://usher.example" }), "ana")).toContain("; Secure");
});

it("does not spend a link that another site's page sends", async () => {
  const server = await startTestServer();
  const link = await invite(server);
  expect((await redeem(server.url, link, { "sec-fetch-site": "cross-site" })).status).toBe(403);
  expect((await redeem(server.url, link)).status).toBe(204);
});

it("allows ten failures a minute, whatever address the caller claims", async () => {
  const { clock, server } = await withClock();
  const link = await invite(server);
  for (let n = 0; n < 10; n++) {
    expect((await redeem(server.url, WRONG_LINK, { "x-forwarded-for": `192.0.2.${n}` })).status).toBe(401);
  }
  const refused = await redeem(server.url, link);
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "60"]);
  clock.now += 60_000;
  expect((await redeem(server.url, link)).status).toBe(204);
});

it("counts the callers of a trusted proxy apart", async () => {
  const { server } = await withClock({ trustProxy: true });
  const from = (address) => redeem(server.url, WRONG_LINK, { "x-forwarded-for": address });
  for (let n = 0; n < 10; n++) await from(`198.51.100.${n}, 192.0.2.1`);
  expect([(await from("192.0.2.1")).status, (await from("192.0.2.2")).status]).toEqual([429, 401]);
});
