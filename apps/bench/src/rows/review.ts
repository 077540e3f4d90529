import { strictEqual } from "node:assert";
import type { Page } from "@playwright/test";
import type { Rule } from "@usher/engine";
import { sendLoad } from "../admissions/load.ts";
import { withConsole } from "../console-page.ts";
import { elapsedMs, type Figure, median } from "../harness.ts";
import { type Serving, savePolicy, TEST_TOKENS, withProduct } from "../product.ts";
import { makePools, makeRequests, makeRules } from "../workloads.ts";

const REQUESTS = 100_000;
const RULES = 1000;
const ROUNDS = 3;
const PATIENCE_MS = 120_000;
const GOAL_MS = 3000;

/** From the address to the changes, the findings, the checks and Compare, all on the screen. */
async function timeReview(page: Page, usher: Serving, rule: Rule): Promise<number> {
  const value = { ...rule, then: [{ kind: "Deny", params: {} }] };
  const body = { title: `Deny by ${rule.id}`, edits: [{ kind: "rule", id: rule.id, value }] };
  const proposal = await usher.call("POST", "/proposals", { body });
  strictEqual(proposal.status, 201, JSON.stringify(proposal.body));
  const region = (name: string) => page.getByRole("region", { name, exact: true });
  return elapsedMs(async () => {
    await page.goto(`${usher.url}/proposals/${proposal.body.id}`);
    await region("What would have happened").getByRole("definition").first().waitFor();
    await region("Findings").locator("[aria-busy=false]").waitFor();
  });
}

async function measure(page: Page, usher: Serving): Promise<Figure[]> {
  const rules = makeRules("by feature", RULES);
  await savePolicy(usher, { rules, reservations: [], pools: makePools({ seats: REQUESTS }) });
  await sendLoad([usher.url], TEST_TOKENS.admin, makeRequests(REQUESTS), PATIENCE_MS);
  page.setDefaultTimeout(PATIENCE_MS);
  // As on any site where the rules page has been opened since the last save.
  await usher.call("GET", "/findings");

  const changeable = rules.filter(({ then: [action] }) => action?.kind !== "Deny");
  const times: number[] = [];
  // Each proposal changes another rule, so that no replay is found done already.
  for (const rule of changeable.slice(0, ROUNDS + 1)) times.push(await timeReview(page, usher, rule));
  await page
    .getByText(`${REQUESTS.toLocaleString("en")} requests`)
    .first()
    .waitFor();
  const [first = Number.NaN, ...later] = times;
  const size = `${REQUESTS.toLocaleString("en")} live requests and ${RULES.toLocaleString("en")} rules`;
  const shared = { unit: "ms", better: "lower", goal: GOAL_MS } as const;
  return [
    { what: `The first review of a proposal, on ${size}`, usher: first, ...shared },
    { what: "The review of another proposal, on the same", usher: median(later), ...shared },
  ];
}

export async function* run(): AsyncIterable<Figure> {
  yield* await withProduct((usher) => withConsole((page) => measure(page, usher)));
}
