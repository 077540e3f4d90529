import { strictEqual } from "node:assert";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { DEFAULT_TARGET } from "@usher/advice";
import { type Pool, rulesSchema } from "@usher/engine";
import { scratchDir } from "@usher/server/testing/scratch.ts";
import { sendLoad } from "../admissions/load.ts";
import { withConsole } from "../console-page.ts";
import { elapsedMs, type Figure } from "../harness.ts";
import { runUsher, type Serving, savePolicy, TEST_TOKENS, withProduct } from "../product.ts";
import { is, Site } from "../site.ts";
import { makePools, makeRequests, makeRules, START, TIME_ZONE } from "../workloads.ts";

const SIZES = [10_000, 100_000];
const HOUR_MS = 3_600_000;
const PATIENCE_MS = 600_000;
const FAIR_SHARE = {
  id: "fair-share",
  when: is("vendor", "eq", "acme"),
  then: [{ kind: "Limit", params: { pct: 25, per: "project", borrow: true } }],
};

/** One thing that an admin wants, as each interface gives it. */
interface Task {
  what: string;
  api(): Promise<unknown>;
  command: string[];
  address: string;
  /** What the console shows once it has the whole answer. */
  shown(page: Page): Locator;
}

/** Jobs of up to eight hours, which arrive in the daytime of four weeks. */
function makeHistory(count: number): string {
  const site = new Site(3);
  const instant = (ms: number): string => new Date(Date.parse(START) + ms).toISOString();
  const lines = makeRequests(count).map(({ vendor, feature, user, clientHost, seats, queue, project }) => {
    const start = site.below(28) * 24 * HOUR_MS + site.below(9 * HOUR_MS);
    const end = start + 1000 + site.below(8 * HOUR_MS);
    return [instant(start), instant(end), vendor, feature, user, clientHost, seats, queue, project].join();
  });
  return ["start,end,vendor,feature,user,clientHost,seats,queue,project", ...lines].join("\n");
}

/** About as many seats as the peak needs, on two prepaid servers and a metered one. */
function makeInventory(requests: number): Pool[] {
  return makePools({ seats: Math.max(4, Math.round(requests / 2000)) }).map((pool) => ({
    ...pool,
    servers: pool.servers.slice(0, 3).map((server, index) => ({ ...server, costPerSeatHour: index === 2 ? 2 : 0 })),
  }));
}

async function prepare(usher: Serving, requests: number): Promise<Task[]> {
  async function ask(method: string, path: string, body?: unknown): Promise<{ workloadId?: string }> {
    const answer = await usher.call(method, path, { body });
    strictEqual(answer.status < 300, true, JSON.stringify(answer.body).slice(0, 500));
    return answer.body;
  }

  const policy = {
    rules: [...makeRules("held out", requests / 100), ...rulesSchema.parse([FAIR_SHARE])],
    pools: makeInventory(requests),
  };
  const history = makeHistory(requests);
  const [historyFile, policyFile] = [join(scratchDir(), "jobs.csv"), join(scratchDir(), "policy.json")];
  writeFileSync(historyFile, history);
  writeFileSync(policyFile, JSON.stringify(policy));
  await savePolicy(usher, policy);
  const { workloadId: id } = await ask("POST", "/import/workload?name=History", history);
  const scenario = JSON.stringify(await ask("POST", "/import/history", history));
  await sendLoad([usher.url], TEST_TOKENS.admin, makeRequests(requests), PATIENCE_MS);

  const files = [historyFile, "--rules", policyFile];
  return [
    {
      what: "a replay with waiting",
      api: () => ask("POST", "/simulate", scenario),
      command: ["simulate", ...files],
      address: `/simulator?workload=${id}`,
      shown: (page) => page.getByRole("button", { name: /^Explain/ }),
    },
    {
      what: "sizing 50 pools",
      api: () => ask("POST", `/advice/pools?workload=${id}`, { target: DEFAULT_TARGET }),
      command: ["advise", "seats", ...files],
      address: `/advice?workload=${id}`,
      shown: (page) => page.getByRole("figure"),
    },
    {
      what: "suggesting rules",
      api: () => ask("POST", `/advice/rules?workload=${id}`, {}),
      command: ["advise", "rules", ...files],
      address: `/advice?workload=${id}&topic=rules`,
      shown: (page) => page.getByText(/^Based on /),
    },
    {
      what: "live usage",
      api: () => ask("GET", "/usage"),
      command: ["advise", "usage", "--url", usher.url],
      address: "/usage",
      shown: (page) => page.getByRole("table", { name: "By user" }),
    },
  ];
}

async function measure(page: Page, usher: Serving, requests: number): Promise<Figure[]> {
  page.setDefaultTimeout(PATIENCE_MS);
  const figures: Figure[] = [];
  for (const { what, api, command, address, shown } of await prepare(usher, requests)) {
    const ways = {
      API: api,
      async CLI(): Promise<void> {
        const { code, stderr } = await runUsher(command, { TZ: TIME_ZONE, USHER_TOKEN: TEST_TOKENS.admin });
        strictEqual(code, 0, stderr);
      },
      async console(): Promise<void> {
        await page.goto(usher.url + address);
        await shown(page).first().waitFor();
      },
    };
    for (const [way, work] of Object.entries(ways)) {
      const label = `${what}, ${requests.toLocaleString("en")} requests, ${way}`;
      figures.push({ what: label, usher: await elapsedMs(work), unit: "ms", better: "lower" });
    }
  }
  return figures;
}

export async function* run(): AsyncIterable<Figure> {
  for (const requests of SIZES) {
    const onSite = (usher: Serving): Promise<Figure[]> => withConsole((page) => measure(page, usher, requests));
    yield* await withProduct(onSite, [], { TZ: TIME_ZONE });
  }
}
