import { strictEqual } from "node:assert";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { DEFAULT_TARGET } from "@usher/advice";
import { scratchDir } from "@usher/server/testing/scratch.ts";
import { sendLoad } from "../admissions/load.ts";
import { withConsole } from "../console-page.ts";
import { elapsedMs, type Figure } from "../harness.ts";
import { loadMonth, monthHistory, monthPolicy } from "../month-site.ts";
import { ask, runUsher, type Serving, TEST_TOKENS, withProduct } from "../product.ts";
import { makeRequests, TIME_ZONE } from "../workloads.ts";

const SIZES = [10_000, 100_000];
const PATIENCE_MS = 600_000;

/** One thing that an admin wants, as each interface gives it. */
interface Task {
  what: string;
  api(): Promise<unknown>;
  command: string[];
  address: string;
  /** What the console shows once it has the whole answer. */
  shown(page: Page): Locator;
}

async function prepare(usher: Serving, requests: number): Promise<Task[]> {
  const policy = monthPolicy(requests);
  const history = monthHistory(requests);
  const [historyFile, policyFile] = [join(scratchDir(), "jobs.csv"), join(scratchDir(), "policy.json")];
  writeFileSync(historyFile, history);
  writeFileSync(policyFile, JSON.stringify(policy));
  const id = await loadMonth(usher, policy, history);
  const scenario = JSON.stringify(await ask(usher, "POST", "/import/history", history));
  await sendLoad([usher.url], TEST_TOKENS.admin, makeRequests(requests), PATIENCE_MS);

  const files = [historyFile, "--rules", policyFile];
  return [
    {
      what: "a replay with waiting",
      api: () => ask(usher, "POST", "/simulate", scenario),
      command: ["simulate", ...files],
      address: `/simulator?workload=${id}`,
      shown: (page) => page.getByRole("button", { name: /^Explain/ }),
    },
    {
      what: "sizing 50 pools",
      api: () => ask(usher, "POST", `/advice/pools?workload=${id}`, { target: DEFAULT_TARGET }),
      command: ["advise", "seats", ...files],
      address: `/advice?workload=${id}`,
      shown: (page) => page.getByRole("figure"),
    },
    {
      what: "suggesting rules",
      api: () => ask(usher, "POST", `/advice/rules?workload=${id}`, {}),
      command: ["advise", "rules", ...files],
      address: `/advice?workload=${id}&topic=rules`,
      shown: (page) => page.getByText(/^Based on /),
    },
    {
      what: "live usage",
      api: () => ask(usher, "GET", "/usage"),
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
