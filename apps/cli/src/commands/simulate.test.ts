import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { denying, POOLS, request, START } from "@usher/server/testing/fixtures.ts";
import { scratchDir } from "@usher/server/testing/scratch.ts";
import { describe, expect, it } from "vitest";
import { runUsher, serveUsher } from "../testing/usher-command.ts";

function file(name, content) {
  const path = join(scratchDir(), name);
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
  return path;
}

const simulate = (...args) => runUsher(["simulate", ...args], { TZ: "UTC" });

const HISTORY = `start,end,user,vendor,feature
2027-03-01 09:00,2027-03-01 10:00,ana,MLM,MATLAB
2027-03-01 09:10,2027-03-01 11:10,=bo,MLM,MATLAB
2027-03-01 09:20,,eve,MLM,MATLAB
2027-03-01 09:30,2027-03-01 09:40,ana,MLM,Simulink
`;

const RULES = `rules:
  - id: no-login
    when: { type: compare, fact: clientHost, op: matches, value: "login*" }
    then: [{ kind: Deny, params: {} }]
`;

describe("usher simulate", { timeout: 120_000 }, () => {
  const replay = (...args) =>
    simulate(file("jobs.csv", HISTORY), "--pools", file("pools.json", { pools: POOLS }), ...args);

  it("prints for a scenario exactly what the server answers", async () => {
    const scenario = {
      start: START,
      timeZone: "UTC",
      pools: POOLS,
      rules: [denying("no-eve", "eve")],
      reservations: [],
      requests: [request(), request({ user: "eve" })],
      explain: [1],
    };
    const { stdout } = await simulate(file("scenario.json", scenario), "--json");
    const server = await serveUsher();
    expect(JSON.parse(stdout)).toEqual((await server.call("POST", "/simulate", { body: scenario })).body);
  });

  it("gives the manual's example the results that the manual shows", async () => {
    const manual = readFileSync(new URL("../../../../docs/simulation.md", import.meta.url), "utf8");
    const [scenario, results] = Array.from(manual.matchAll(/```json\n(.*?)```/gs), ([, text]) => text);
    const { stdout } = await simulate(file("scenario.json", scenario), "--json");
    expect(JSON.parse(stdout).results).toEqual(JSON.parse(results));
  });

  it("replays a history from empty servers, and says what it could not test", async () => {
    const { code, stdout, stderr } = await replay("--rules", file("rules.yaml", RULES));
    expect(code).toBe(0);
    expect(stdout).toMatch(/Metered cost +4\n/);
    expect(stdout).toMatch(/MLM:MATLAB +prepaid:1 +4 +2 +2/);
    expect(stdout).toMatch(/no-login +0 +0 +untested/);
    expect(stderr).toContain(
      "1 of 4 requests ask for pools that are not in the inventory, and count as refused. Add MLM:Simulink",
    );
    expect(stderr).toContain("Durations are estimated for 1 of 4 requests");
    expect(stderr).toContain("leaves no-login untested");
    expect(stderr).toMatch(/Desktops are missing.*MLM:MATLAB \(up to 3 seats\)/);
  });

  it("compares two rule files, in tables, JSON and CSV", async () => {
    const draft = file("draft.json", { rules: [denying("no-bo", "=bo")] });
    const csv = join(scratchDir(), "rows.csv");
    const line = "1 more refusal, all for user =bo";
    expect((await replay("--compare", draft, "--csv", csv)).stdout).toContain(line);
    expect(readFileSync(csv, "utf8")).toMatch(/,'=bo,.*,Admitted,.*,PolicyDenied,.*,no-bo,refused,/);
    const answer = JSON.parse((await replay("--compare", draft, "--json")).stdout);
    expect(answer.comparison.line).toContain(line);
    expect([answer.saved.results[1].outcome, answer.draft.results[1].outcome]).toEqual(["Admitted", "PolicyDenied"]);
  });

  it("reports a cap that starts next year as waiting, with no saving", async () => {
    const jobs = Array(20).fill("2027-03-01 09:00,2027-03-01 10:00,ana,MLM,MATLAB");
    const history = file("jobs.csv", ["start,end,user,vendor,feature", ...jobs].join("\n"));
    const pools = file("pools.json", [{ ...POOLS[0], servers: [{ ...POOLS[0].servers[1], total: 20 }] }]);
    const then = [{ kind: "Limit", params: { seats: 5, per: "user" } }];
    const cap = { ...denying("cap", "ana"), then, effectiveFrom: "2028-01-01T00:00:00Z" };
    const args = [history, "--pools", pools, "--compare", file("cap.json", { rules: [cap] })];
    const { stdout, stderr } = await simulate(...args);
    expect(stdout).toContain(
      "Mean wait up from 0 secs to 1.5 hrs (15 jobs start later); no change in refusals; metered cost unchanged",
    );
    expect(stdout).toMatch(/Users that lose.*\nana +0 secs +1.5 hrs +15/);
    expect(stdout).toMatch(/MLM:MATLAB +At the limit of cap +30\n/);
    expect(stderr).toContain("tried as though in effect");
    expect((await simulate(...args, "--no-waiting")).stdout).toContain("15 more refusals");
  });

  it("takes a server down for the period of an outage", async () => {
    const { stdout } = await replay("--outage", "prepaid=2027-03-01T08:00Z/2027-03-01T09:15Z", "--json");
    expect(JSON.parse(stdout).results.map(({ server }) => server)).toEqual([
      "metered:1",
      "metered:1",
      "prepaid:1",
      undefined,
    ]);
  });

  it("takes the inventory that usher import prints", async () => {
    const pools = file("inventory.json", { pools: POOLS, warnings: [], servers: [] });
    expect((await simulate(file("jobs.csv", HISTORY), "--pools", pools)).stdout).toMatch(/Admitted +3/);
  });

  it.each([
    ["a scenario's mistake", () => simulate(file("s.json", { requests: [request({ seats: 0 })] })), "requests.0.seats"],
    ["broken JSON", () => simulate(file("s.json", "{")), "not valid JSON"],
    ["missing pools", () => simulate(file("jobs.csv", HISTORY)), "--pools"],
    ["a rule file's line", () => replay("--rules", file("r.yaml", RULES.replace("Deny", "Denny"))), "r.yaml:4"],
    ["an unknown server", () => replay("--outage", "nowhere=2027-03-01T08:00Z"), "no pool has that server"],
    ["a bad count", () => replay("--max-retries", "many"), "--max-retries"],
  ])("fails and names %s", async (_what, command, message) => {
    expect(await command()).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(message) });
  });
});
