import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { TEST_TOKENS } from "@usher/server/testing/call-api.ts";
import { check, is, LIC02, pool, RULES, rule } from "@usher/server/testing/fixtures.ts";
import { freePort, scratchDir } from "@usher/server/testing/scratch.ts";
import { describe, expect, it } from "vitest";
import { runUsher, serveUsher } from "../testing/usher-command.ts";

function fileWith(content) {
  const path = join(scratchDir(), "rules.yaml");
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content, null, 2));
  return path;
}

async function startWithExport(flags = []) {
  const server = await serveUsher(["--demo", ...flags]);
  const usher = (...args) => runUsher(args, { USHER_URL: server.url, USHER_TOKEN: TEST_TOKENS.admin });
  const path = join(scratchDir(), "rules.yaml");
  await usher("export", path);
  const edit = (from, to) => writeFileSync(path, readFileSync(path, "utf8").replace(from, to));
  return { server, usher, path, edit };
}

describe("usher validate", () => {
  it("passes a sound file with no server", async () => {
    const path = fileWith({ rules: [rule("a")], pools: [pool()], checks: [check("c")] });
    expect(await runUsher(["validate", path])).toMatchObject({
      code: 0,
      stdout: "1 rule and 0 reservations: 0 errors, 0 warnings, 1 of 1 check passing.\n",
    });
  });

  it("exits with 1 and names the line of an invalid file", async () => {
    const path = fileWith("pools: []\nrulse: []\n");
    expect(await runUsher(["validate", path])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`${path}:2: rulse: `),
    });
  });

  it("exits with 2 for a failing check or an error, and for a warning only when strict", async () => {
    const failing = fileWith({ checks: [check("c", { expect: { outcome: "Admitted", server: LIC02 } })] });
    expect(await runUsher(["validate", failing])).toMatchObject({
      code: 2,
      stdout: expect.stringContaining("must land on lic02. It lands on lic01."),
    });
    const never = fileWith({ rules: [rule("a", { when: is("seatsRequested", 0) })] });
    expect(await runUsher(["validate", never])).toMatchObject({
      code: 2,
      stdout: expect.stringMatching(/NeverMatches/),
    });
    const typo = fileWith({ rules: [rule("a", { when: is("vendor", "mlm") })], pools: [pool()] });
    expect((await runUsher(["validate", typo])).code).toBe(0);
    expect((await runUsher(["validate", "--strict", typo])).code).toBe(2);
  });

  it("passes the example in the docs", async () => {
    const page = readFileSync(new URL("../../../../docs/changes.md", import.meta.url), "utf8");
    const example = /```yaml\n(.*?)```/s.exec(page)[1];
    expect(await runUsher(["validate", "--strict", fileWith(example)])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("1 of 1 check passing"),
    });
  });
});

describe("a review", () => {
  it("is printed as Markdown, in which users' text stays text", async () => {
    const { usher, path, edit } = await startWithExport();
    edit("value: login*", 'value: "<b>*|@all"');
    edit("value: Simulink", "value: Simulnk");
    const { stdout } = await usher("diff", path, "--markdown", "--workload", "sample-week");
    expect(stdout.match(/^## .*/gm)).toEqual(["## Changes", "## Findings", "## Checks", "## Effect"]);
    expect(stdout).toContain("\\<b\\>\\*\\|@&#8203;all");
    expect(stdout).toMatch(/\*\*New\*\* warning: sample-.*UnknownName/);
    expect(stdout).toContain("- Breaks check sample-login-node-is-denied");
    expect(stdout).toContain("|  | Before | After |");
  });

  it("says so where there is no traffic to replay", async () => {
    const variables = { USHER_URL: (await serveUsher([])).url, USHER_TOKEN: TEST_TOKENS.admin };
    const path = fileWith({ rules: [rule("a")], pools: [pool()] });
    expect((await runUsher(["diff", path, "--markdown"], variables)).stdout).toContain("no recent live traffic");
  });

  it("is opened by usher propose, unless the file is out of date", async () => {
    const { server, usher, path, edit } = await startWithExport(["--require-approval"]);
    expect((await usher("propose", path)).stdout).toMatch(/^No changes/);
    edit("priority: 10\n", "priority: 20\n");
    expect(await usher("apply", path)).toMatchObject({ code: 2, stderr: expect.stringContaining("usher propose") });
    expect((await usher("propose", path, "--title", "Later")).stdout).toContain(`${server.url}/proposals/1`);
    expect((await server.call("GET", "/proposals/1")).body).toMatchObject({
      title: "Later",
      edits: [{ id: "sample-no-login-nodes", value: { priority: 20 }, version: 1 }],
    });

    await server.call("POST", `${RULES}?override=urgent`, { body: rule("theirs") });
    expect(await usher("propose", path)).toMatchObject({ code: 2, stderr: expect.stringMatching(/has changed since/) });
  });
});

describe("usher export, diff and apply", () => {
  it("take one file through edit after edit, keeping its comments", async () => {
    const { usher, path, edit } = await startWithExport();
    expect((await usher("validate")).code).toBe(0);
    expect(await usher("diff", "--exit-code", path)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^No changes/),
    });

    edit("priority: 10\n", "priority: 20 # after the drains\n");
    expect(await usher("diff", "--exit-code", path)).toMatchObject({
      code: 2,
      stdout: expect.stringMatching(/^~ rule sample-no-login-nodes\n.*\n {4}Priority changed from 10 to 20\./),
    });
    expect((await usher("apply", path)).stdout).toContain("Saved as revision 2.");
    edit("priority: 20", "priority: 30");
    expect((await usher("apply", path)).stdout).toContain("Saved as revision 3.");
    expect(readFileSync(path, "utf8").replace(" # after the drains", "")).toBe((await usher("export")).stdout);
  });

  it("refuse a file that is out of date until its diff has been seen", async () => {
    const { server, usher, path } = await startWithExport();
    await server.call("POST", RULES, { body: rule("theirs") });
    expect(await usher("apply", path)).toMatchObject({ code: 2, stderr: expect.stringMatching(/has changed since/) });
    expect((await server.call("GET", `${RULES}/theirs`)).status).toBe(200);

    const { stdout } = await usher("diff", path);
    expect(stdout).toContain("- rule theirs");
    expect((await usher("apply", path, "--based-on", /sha256-\w+/.exec(stdout)[0])).code).toBe(0);
    expect((await server.call("GET", `${RULES}/theirs`)).status).toBe(404);
  });

  it("need a reason to break a check", async () => {
    const { server, usher, path, edit } = await startWithExport();
    edit("value: login*", "value: head*");
    expect(await usher("apply", path)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("Breaks check sample-login-node-is-denied"),
    });
    expect((await usher("apply", path, "--override", "renamed & moved")).code).toBe(0);
    expect((await server.call("GET", "/history/2")).body.override.reason).toBe("renamed & moved");
  });

  it("say what to set when the token or the address is wrong", async () => {
    const { url } = await serveUsher();
    const failure = async (variables) => (await runUsher(["export"], variables)).stderr;
    expect(await failure({ USHER_URL: url })).toMatch(/Set USHER_TOKEN/);
    expect(await failure({ USHER_URL: url, USHER_TOKEN: "wrong" })).toMatch(/did not accept the token/);
    expect(await failure({ USHER_URL: `http://127.0.0.1:${await freePort()}`, USHER_TOKEN: "x" })).toMatch(
      /Could not reach/,
    );
  });
});
