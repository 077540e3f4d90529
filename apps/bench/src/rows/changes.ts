import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { LIMITS, type Rule } from "@usher/engine";
import { scratchDir } from "@usher/server/testing/scratch.ts";
import { elapsedMs, type Figure, median } from "../harness.ts";
import { runUsher, type Serving, TEST_TOKENS, withProduct } from "../product.ts";
import { makePools, makeRequests, makeRules, START } from "../workloads.ts";

const RULES = "/rules/router-admission";
const CHECKS = 50;
const LIST_USERS = 100;
const ROUNDS = 3;

async function measure(usher: Serving, count: number): Promise<Figure[]> {
  const figures: Figure[] = [];
  async function time(what: string, rounds: number, work: (round: number) => Promise<unknown>): Promise<void> {
    const times: number[] = [];
    for (let round = 0; round < rounds; round++) times.push(await elapsedMs(() => work(round)));
    figures.push({ what: `${what}, ${count} rules`, usher: median(times), unit: "ms", better: "lower" });
  }
  async function call(method: string, path: string, body?: string): Promise<string> {
    const headers = { Authorization: `Bearer ${TEST_TOKENS.admin}`, "If-Match": "*" };
    const response = await fetch(`${usher.url}/api/v1${path}`, { method, headers, body });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.text();
  }
  async function command(...args: string[]): Promise<void> {
    const { code, stderr } = await runUsher(args, { USHER_URL: usher.url, USHER_TOKEN: TEST_TOKENS.admin });
    if (code === 1 || stderr !== "") throw new Error(stderr);
  }

  const rules = makeRules("by feature", count);
  const pools = makePools();
  const checks = makeRequests(CHECKS).map((request, index) => ({
    id: `check-${index}`,
    expect: { outcome: "Admitted" },
    start: START,
    pools: pools.filter(({ feature }) => feature === request.feature),
    requests: [request],
  }));
  const json = JSON.stringify({ rules, pools, checks });
  const first = rules[0] as Rule;

  await time("Apply JSON to an empty store", 1, () => call("PUT", "/policy?limit=0&override=bench", json));
  await time("List", ROUNDS, () => call("GET", `${RULES}?all=true`));
  await time(`Save one rule, with ${CHECKS} checks`, ROUNDS, (round) =>
    call("PUT", `${RULES}/${first.id}`, JSON.stringify({ ...first, description: `${round}` })),
  );
  await time("A page of history", ROUNDS, () => call("GET", "/history"));
  await time("Export JSON", ROUNDS, () => call("GET", "/policy"));
  await time("Export YAML", 2, () => call("GET", "/policy?format=yaml"));

  const yaml = await call("GET", "/policy?format=yaml");
  const path = join(scratchDir(), "rules.yaml");
  await time("Preview YAML, with findings", 1, () => call("POST", "/policy/preview?limit=100", yaml));
  await time("usher apply, one rule edited in YAML", 2, (round) => {
    writeFileSync(path, yaml.replace(/description: .*/, `description: edit ${round}`));
    return command("apply", "--force", path);
  });
  await time("usher diff --markdown, one rule edited", 1, () => {
    writeFileSync(path, yaml.replace(/description: .*/, "description: proposed"));
    return command("diff", "--markdown", path);
  });
  await time("usher propose, one rule edited", 1, () => command("propose", "--force", path));
  await time("Review the proposal, with findings", 1, () => call("GET", "/proposals/1/review"));
  await time("Apply the proposal", 1, () => call("POST", "/proposals/1/apply"));
  await time("usher validate", 1, () => command("validate", path));
  await time("Restore every rule", 2, (round) => call("POST", `/history/${round}/restore?limit=0&override=bench`));

  const listEdit = (round: number): object => {
    const values = Array.from({ length: LIMITS.listValues }, (_, index) => `user${index + round}`);
    return { kind: "list", id: "people", value: { id: "people", values } };
  };
  const when = { type: "compare", fact: "user", op: "in", value: { list: "people" } };
  const users = rules.slice(0, LIST_USERS).map((rule) => ({ kind: "rule", id: rule.id, value: { ...rule, when } }));
  let { revision } = JSON.parse(await call("GET", "/lists"));
  async function saveEdits(edits: object[]): Promise<void> {
    ({ revision } = JSON.parse(
      await call("POST", "/edits?override=bench", JSON.stringify({ edits, basedOn: revision })),
    ));
  }
  await saveEdits([listEdit(-1), ...users]);
  await time(`Save a list of 10,000 names that ${LIST_USERS} rules use`, 3, (round) => saveEdits([listEdit(round)]));
  return figures;
}

export async function* run(): AsyncIterable<Figure> {
  for (const count of [1000, 10_000]) yield* await withProduct((usher) => measure(usher, count));
}
