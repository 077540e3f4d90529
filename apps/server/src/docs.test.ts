import { execFile, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { SETTINGS, variableOf } from "./settings.ts";
import { TEST_TOKENS } from "./testing/call-api.ts";
import { describeWithProgram } from "./testing/suites.ts";
import { startTestServer, type TestServer } from "./testing/test-server.ts";

const ORIGIN = "http://127.0.0.1:8100";
const page = (name: string) => readFileSync(new URL(`../../../docs/${name}.md`, import.meta.url), "utf8");
const blocks = (name: string, language: string) =>
  Array.from(page(name).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms")), ([, code]) => code as string);

/** Runs a shell example against the test's own server, and gives the JSON answers that it prints. */
async function run(script: string, server: TestServer, token: string) {
  expect(new Set(script.match(/https?:\/\/[^/]+/g))).toEqual(new Set([ORIGIN]));
  const env = { PATH: process.env.PATH, USHER_TOKEN: token };
  const own = `{ ${script.replaceAll(ORIGIN, server.url)} } | jq --slurp .`;
  return JSON.parse((await promisify(execFile)("sh", ["-ec", own], { env, maxBuffer: 1 << 26 })).stdout);
}

const hasTools = ["curl", "jq"].every((program) => spawnSync(program, ["--version"]).status === 0);

describeWithProgram("curl or jq", hasTools, "the shell examples", () => {
  it("of the API page fetch the reference, and save a rule that then denies", async () => {
    const server = await startTestServer({ demo: true });
    const answers = [];
    for (const script of blocks("api", "sh")) answers.push(...(await run(script, server, TEST_TOKENS.admin)));
    expect(answers).toMatchObject([
      { openapi: "3.1.0" },
      { id: "no-login-nodes" },
      { status: 403, code: "PolicyDenied", reason: "Submit a batch job" },
    ]);
  });

  it("of the live page admit, start and release a job", async () => {
    const server = await startTestServer({ demo: true });
    const [script = ""] = blocks("live", "sh");
    expect(await run(script, server, TEST_TOKENS.scheduler)).toMatchObject([{ state: "started", seats: 2 }]);
    expect((await server.call("GET", "/live/holders")).body.total).toBe(0);
  });
});

it("the API page shows an error as the server gives it", async () => {
  const { call } = await startTestServer();
  const when = { type: "allOf", items: [{ type: "compare", fact: "user", op: "eq", value: 7 }] };
  const { body } = await call("POST", "/rules/router-admission", { body: { id: "a", when, then: [{ kind: "Deny" }] } });
  expect(blocks("api", "json").map((text) => JSON.parse(text))).toEqual([body]);
});

it("the API page has every family of routes, and the manual calls no route that is not there", async () => {
  const { paths } = (await (await startTestServer()).call("GET", "/openapi.json")).body;
  const plain = (path: string) => path.replace("/api/v1", "").replace(/\{\w+\}|(?<=\/):\w+|\b[A-Z][A-Z:]+\b/g, "*");
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${plain(path)}`),
  );
  const families = new Set(routes.map((route) => route.split("/")[1]));
  expect([...families].filter((name) => !page("api").includes(`\`/${name}\``))).toEqual(["openapi.json"]);

  const pages = readdirSync(new URL("../../../docs", import.meta.url)).filter((name) => name.endsWith(".md"));
  const text = pages.map((name) => page(name.slice(0, -3))).join();
  const calls = Array.from(
    text.matchAll(/`(GET|POST|PUT|PATCH|DELETE) (\/[^`? ]+)/g),
    ([, method, path]) => `${method} ${plain(path)}`,
  );
  // The live page gives its calls below `/admissions`.
  const isRoute = (call: string) => [call, call.replace(" /", " /admissions/")].some((each) => routes.includes(each));
  expect(calls.filter((call) => !isRoute(call) && !call.endsWith("…"))).toEqual([]);
});

it("the docs name every setting", () => {
  const text = page("operation") + page("accounts");
  const unnamed = Object.values(SETTINGS).filter(
    (setting) => !text.includes(`--${setting.name}`) && !text.includes(variableOf(setting)),
  );
  expect(unnamed.map(({ name }) => name)).toEqual([]);
});
