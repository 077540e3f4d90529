import { once } from "node:events";
import { request } from "node:http";
import { Validator } from "@seriousme/openapi-schema-validator";
import { beforeAll, expect, it } from "vitest";
import { TEST_TOKENS } from "../testing/call-api.ts";
import { startTestServer, type TestServer } from "../testing/test-server.ts";
import { declaredRoutes } from "./route.ts";

let server: TestServer;
beforeAll(async () => {
  server = await startTestServer();
});

it("reads JSON that curl sends as a form, with or without a byte-order mark", async () => {
  const headers = { "content-type": "application/x-www-form-urlencoded" };
  for (const body of ['{"name":"a","role":"viewer"}', '\ufeff{"name":"b","role":"viewer"}']) {
    expect((await server.call("POST", "/users", { body, headers })).status).toBe(201);
  }
});

it.each(["", "{", "{'name': 1}"])("answers 400 to the malformed body %j", async (body) => {
  const answer = await server.call("POST", "/users", { body });
  expect(answer).toMatchObject({ status: 400, body: { status: 400, code: "MalformedJson", errors: [{ path: "" }] } });
  expect(answer.headers.get("content-type")).toBe("application/problem+json");
});

it.each(["/admissions", "/lists", "/simulate", "/analyze", "/proposals"])(
  "refuses a body to %s that is not UTF-8, where two names could become one",
  async (path) => {
    const answer = await server.call("POST", path, { body: Buffer.from('{"user":"müller"}', "latin1") });
    expect(answer).toMatchObject({ status: 400, body: { detail: expect.stringContaining("not UTF-8") } });
  },
);

it("answers 413 to a body over the limit, whether or not its length is announced", async () => {
  const body = " ".repeat(1024 * 1024 + 1);
  expect(await server.call("POST", "/users", { body })).toMatchObject({ status: 413, body: { code: "TooLarge" } });
  const headers = { authorization: `Bearer ${TEST_TOKENS.admin}` };
  const chunked = await fetch(`${server.url}/api/v1/users`, {
    method: "POST",
    headers,
    body: new Blob([body]).stream(),
    duplex: "half",
  });
  expect(chunked.status).toBe(413);
});

it("refuses a large body while others fill the room for them, and still takes small ones", async () => {
  const headers = { authorization: `Bearer ${TEST_TOKENS.admin}`, expect: "100-continue" };
  const stalled = [400, 400, 220].map((megabytes) =>
    request(`${server.url}/api/v1/simulate`, {
      method: "POST",
      headers: { ...headers, "content-length": megabytes << 20 },
    }).on("error", () => {}),
  );
  await Promise.all(stalled.map((upload) => once(upload, "continue")));
  const simulate = async (padding: number) =>
    (await server.call("POST", "/simulate", { body: `{"requests":[]}${" ".repeat(padding)}` })).status;
  expect([await simulate(0), await simulate(17 << 20)]).toEqual([200, 429]);
  for (const upload of stalled) upload.destroy();
  await expect.poll(() => simulate(17 << 20)).toBe(200);
});

it("answers 422 with the place of each fault", async () => {
  const { status, body } = await server.call("POST", "/users", { body: { nane: "ana", role: "boss" } });
  expect([status, body.errors.map(({ path }) => path).sort()]).toEqual([422, ["name", "nane", "role"]]);
});

it.each([
  ["ja", true],
  ["fr, ja-JP;q=0.8, en;q=0.5", true],
  ["en-GB, ja;q=0.9", false],
  ["ja;q=0", false],
])("takes Accept-Language: %s to mean Japanese: %s", async (language, isJapanese) => {
  const { body } = await server.call("POST", "/users", { body: {}, headers: { "accept-language": language } });
  expect([body.detail, body.errors[0].message].map((text) => /[ぁ-ん]/.test(text))).toEqual([isJapanese, isJapanese]);
});

it("never answers 500 to a body or a path of the wrong shape, on any route", async () => {
  const bodies = [
    "null",
    "[]",
    "{}",
    '"\\u0000"',
    "1e999",
    '{"__proto__":{"a":1}}',
    "[".repeat(50_000) + "]".repeat(50_000),
  ];
  for (const { method, path, spec } of declaredRoutes(server.app).filter(({ spec }) => spec.body || spec.bytes)) {
    for (const body of bodies) {
      const url = server.url + path.replaceAll(/:\w+(\{.*?\})?/g, "%00%ff");
      const response = await fetch(url, { method, body, headers: { authorization: `Bearer ${TEST_TOKENS.admin}` } });
      await response.body?.cancel();
      expect(response.status, `${spec.summary}: ${body.slice(0, 30)}`).toBeLessThan(500);
    }
  }
});

it("describes every route of the API in a valid OpenAPI document", async () => {
  const { body } = await server.call("GET", "/openapi.json");
  expect(await new Validator().validate(body)).toEqual({ valid: true });
  const operations = Object.values(body.paths).flatMap(Object.values);
  const routes = declaredRoutes(server.app).filter(({ path }) => path.startsWith("/api/"));
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(routes.length);
  expect(body.components.schemas.postUsersBody).toMatchObject({
    required: ["name", "role"],
    additionalProperties: false,
  });
});
