import { callApi } from "@usher/server/testing/call-api.ts";
import { cookieOf, redeem } from "@usher/server/testing/sign-in.ts";
import { VERSION } from "@usher/server/version";
import { beforeAll, expect, it } from "vitest";
import { linkIn, runUsher, type Serving, serveUsher } from "./testing/usher-command.ts";

const request = { vendor: "sample", feature: "MATLAB", user: "ana", clientHost: "n01" };

let usher: Serving;
beforeAll(async () => {
  usher = await serveUsher(["--demo"]);
});

it("knows its version", async () => {
  expect((await runUsher(["--version"])).stdout.trim()).toBe(VERSION);
});

it("serves the console at any of its addresses, under a strict content security policy", async () => {
  const page = await callApi("GET", `${usher.url}/rules/edit/a.b`);
  expect([page.status, page.headers.get("cache-control")]).toEqual([200, "no-cache"]);
  expect(page.headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self';/);
  expect(page.headers.get("content-security-policy")).not.toContain("unsafe");

  const script = await callApi("GET", usher.url + /src="(\/assets\/[^"]+)"/.exec(page.body)[1], {
    headers: { "accept-encoding": "gzip" },
  });
  expect(Object.fromEntries(script.headers)).toMatchObject({
    "content-type": expect.stringContaining("javascript"),
    "content-encoding": "gzip",
    "cache-control": expect.stringContaining("immutable"),
  });
  expect((await callApi("GET", `${usher.url}/assets/gone.js`)).status).toBe(404);
});

it("signs in with the printed link, which merely fetching does not spend", async () => {
  const link = linkIn(usher.output.stdout);
  expect((await callApi("GET", link)).status).toBe(200);
  const headers = { cookie: cookieOf(await redeem(usher.url, link)) };
  expect((await usher.call("GET", "/session", { token: undefined, headers })).body.role).toBe("admin");
});

it("admits a job", async () => {
  expect(await usher.call("POST", "/admissions", { body: request })).toMatchObject({ status: 201 });
});

it("runs a large simulation, which takes a worker", async () => {
  const requests = Array.from({ length: 20_000 }, (_, n) => ({ ...request, atMs: n * 10, durationMs: 5 }));
  const { body } = await usher.call("POST", "/simulate", { body: { requests } });
  expect(body.results.filter(({ outcome }) => outcome === "Admitted")).toHaveLength(20_000);
});

it.each([
  ["analysis", "POST", "/analyze", {}, '"findings"'],
  [
    "import",
    "POST",
    "/import/history",
    "time,vendor,feature,user,host\n2027-03-01T09:00:00Z,MLM,MATLAB,ana,n01\n",
    '"ana"',
  ],
  [
    "limiter",
    "POST",
    "/limiter/simulate",
    { text: "", requests: [{ atMs: 0, user: "ana", category: "QUERY", durationMs: 1 }] },
    "Granted",
  ],
  ["rule file", "GET", "/policy?format=yaml", undefined, "rules:"],
])("runs the %s worker", async (_worker, method, path, body, expected) => {
  const answer = await usher.call(method, path, { body });
  expect([answer.status, JSON.stringify(answer.body)]).toEqual([200, expect.stringContaining(expected)]);
});

it("has the scheduler hooks", async () => {
  const { stdout, stderr } = await runUsher(["hook"]);
  expect(stdout + stderr).toContain("usher hook slurm");
});
