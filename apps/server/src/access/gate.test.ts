import { beforeAll, expect, it } from "vitest";
import { type DeclaredRoute, declaredRoutes } from "../http/route.ts";
import { signedInUser } from "../testing/sign-in.ts";
import { startTestServer, type TestServer } from "../testing/test-server.ts";
import { ROLES, USER_ROLES } from "./roles.ts";

let server: TestServer;
let routes: DeclaredRoute[];

beforeAll(async () => {
  server = await startTestServer();
  routes = declaredRoutes(server.app).filter(({ path }) => path.startsWith("/api/"));
});

const nameOf = ({ method, path }) => `${method} ${path.replace("/api/v1", "")}`;

/** Whether the gate let the call through, whatever the route then made of it. */
async function verdict(on, { method, path }, headers) {
  const response = await fetch(on.url + path.replaceAll(/:\w+(\{.*?\})?/g, "x"), { method, headers });
  // Some answers are streams that never end.
  const isRefusal = response.status === 401 || response.status === 403;
  const code = isRefusal ? (await response.json()).code : await response.body?.cancel();
  expect(response.status, `${method} ${path}`).not.toBe(500);
  return code === "Unauthenticated" || code === "Forbidden" ? response.status : "through";
}

async function walk(on, headers) {
  const verdicts = {};
  // Signing out goes last.
  const ordered = routes.toSorted(
    (a, b) => Number(nameOf(a) === "DELETE /session") - Number(nameOf(b) === "DELETE /session"),
  );
  for (const each of ordered) verdicts[nameOf(each)] = await verdict(on, each, headers);
  return verdicts;
}

const expected = (verdictOf) => Object.fromEntries(routes.map((each) => [nameOf(each), verdictOf(each)]));

const MAY_CALL = {
  viewer: ["viewer"],
  editor: ["viewer", "editor"],
  admin: ["viewer", "editor", "admin", "scheduler"],
  scheduler: ["scheduler"],
};

it("has a declared role for every route of the API", () => {
  const mounted = server.app.routes.filter(({ method, path }) => method !== "ALL" && path.startsWith("/api/"));
  expect(new Set(mounted.map(nameOf))).toEqual(new Set(routes.map(nameOf)));
});

it.each([{}, { authorization: "Bearer wrong" }, { cookie: "usher_session=wrong" }])(
  "answers 401 on every route to a caller with %j",
  async (headers) => expect(await walk(server, headers)).toEqual(expected(() => 401)),
);

it.each(ROLES)("lets a token with the %s role through to its routes, and to no other", async (role) => {
  const verdicts = await walk(server, { authorization: `Bearer ${await server.tokenFor(role)}` });
  expect(verdicts).toEqual(expected(({ spec }) => (MAY_CALL[role].includes(spec.role) ? "through" : 403)));
});

it.each(USER_ROLES)("lets a signed-in %s through to their routes, and to no other", async (role) => {
  const { cookie } = await signedInUser(server, `some ${role}`, role);
  const verdicts = await walk(server, { cookie });
  expect(verdicts).toEqual(expected(({ spec }) => (MAY_CALL[role].includes(spec.role) ? "through" : 403)));
});

it("keeps the scheduler to /admissions, and accounts to admins", () => {
  const rolesUnder = (pattern) => new Set(routes.filter(({ path }) => pattern.test(path)).map(({ spec }) => spec.role));
  expect(rolesUnder(/^\/api\/v1\/(?!admissions)/)).not.toContain("scheduler");
  expect(rolesUnder(/^\/api\/v1\/(users|tokens)/)).toEqual(new Set(["admin"]));
});

it("lets a viewer do more than read only where nothing is saved", () => {
  const savesNothing =
    /^(DELETE \/session|POST \/(simulate|runs|analyze|import|limiter|compare|effect|export|workloads\/recent|advice|advise)\b.*|POST .*\/preview)$/;
  const open = routes.filter(({ method, spec }) => spec.role === "viewer" && method !== "GET").map(nameOf);
  expect(open.filter((name) => !savesNothing.test(name))).toEqual([]);
});

it("opens only the applied rules and the stats when reading is public", async () => {
  const open = await startTestServer({ publicRead: true });
  const isPublic = (each) => ["GET /rules/router-admission", "GET /stats"].includes(nameOf(each));
  expect(await walk(open, {})).toEqual(expected((each) => (isPublic(each) ? "through" : 401)));
  expect((await open.call("GET", "/rules/router-admission?all=true", { as: "anyone" })).status).toBe(401);
});

it("does not tell a stranger which routes exist", async () => {
  expect((await server.call("GET", "/nothing", { as: "anyone" })).status).toBe(401);
  expect(await server.call("GET", "/nothing")).toMatchObject({ status: 404, body: { code: "NotFound" } });
});

it("refuses a write that another site's page made with the session cookie", async () => {
  const { cookie } = await signedInUser(server, "ana", "admin");
  const write = async (headers) =>
    (await server.call("DELETE", "/tokens/none", { as: "anyone", headers: { cookie, ...headers } })).body.code;

  expect(await write({ "sec-fetch-site": "cross-site" })).toBe("CrossSiteRequest");
  expect(await write({ "sec-fetch-site": "same-site" })).toBe("CrossSiteRequest");
  expect(await write({ origin: "http://elsewhere.example" })).toBe("CrossSiteRequest");
  expect(await write({ origin: "null" })).toBe("CrossSiteRequest");
  expect(await write({ origin: server.url })).toBe("NotFound");
  expect(await write({ "sec-fetch-site": "same-origin" })).toBe("NotFound");
});
