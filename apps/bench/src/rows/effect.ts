import { deepStrictEqual } from "node:assert";
import type { Page } from "@playwright/test";
import { type Condition, type Edit, ownSeats, ruleSchema } from "@usher/engine";
import { withConsole } from "../console-page.ts";
import { elapsedMs, type Figure, median } from "../harness.ts";
import { loadMonth, type MonthPolicy, monthHistory, monthPolicy } from "../month-site.ts";
import { ask, type Serving, withRelease } from "../product.ts";
import { is, SITE } from "../site.ts";
import { TIME_ZONE } from "../workloads.ts";

const REQUESTS = 100_000;
const ROUNDS = 7;
/** Other drafts of the same kind come first, for about as long as one of the release's answers takes. */
const WARM_UP_MS = 3000;
const SUITES = 5;

/** Each round has a draft of its own, so that no answer is one that was kept. */
interface Draft {
  name: string;
  when(round: number): Condition;
  seats(round: number): number;
}

const ONE_POOL: Draft = { name: "one pool", when: (round) => is("feature", "eq", `feature${round}`), seats: () => 4 };
const ONE_USER: Draft = { name: "one user", when: (round) => is("user", "eq", `user${round}`), seats: () => 4 };
/** Some of the user's jobs then wait to the end. */
const TOO_FEW: Draft = { ...ONE_USER, name: "one user, whose larger jobs never fit", seats: () => 2 };
const EVERY_POOL: Draft = { name: "every pool", when: () => is("vendor", "eq", "acme"), seats: (round) => 4 + round };

/** The first few pools draw on the last few, which get the seats for that too. */
function withSuites(policy: MonthPolicy): MonthPolicy {
  const pools = policy.pools.map((pool, index, all) => {
    if (index < SUITES) return { ...pool, draws: [{ feature: all.at(-1 - index)?.feature as string, seats: 1 }] };
    if (index < all.length - SUITES) return pool;
    return { ...pool, servers: pool.servers.map((server) => ({ ...server, total: 2 * ownSeats(server) })) };
  });
  return { ...policy, pools };
}

interface Case {
  site: string;
  policy: MonthPolicy;
  /** The release knows no suites, so it gets the same site without them. */
  releasePolicy?: MonthPolicy;
  pairEvery?: number;
  goals: [Draft, number][];
}

const USUAL_GOALS: Case["goals"] = [
  [ONE_POOL, 100],
  [ONE_USER, 100],
  [TOO_FEW, 100],
  [EVERY_POOL, 8],
];
const POLICY = monthPolicy(REQUESTS);
const CASES: Case[] = [
  { site: "enough seats", policy: POLICY, goals: USUAL_GOALS },
  { site: "half the seats", policy: monthPolicy(REQUESTS, 0.5), goals: USUAL_GOALS },
  { site: "suites", policy: withSuites(POLICY), releasePolicy: POLICY, goals: USUAL_GOALS },
  { site: "a tenth of jobs need two licences", policy: POLICY, pairEvery: 10, goals: [[ONE_POOL, 10]] },
];

function editsOf({ when, seats }: Draft, round: number): Edit[] {
  const then = [{ kind: "Limit", params: { seats: seats(round), per: "user" } }];
  return [
    { kind: "rule", id: "draft", value: ruleSchema.parse({ id: "draft", priority: 0, when: when(round), then }) },
  ];
}

async function typicalMs(work: (round: number) => Promise<unknown>): Promise<number> {
  const warmUntil = performance.now() + WARM_UP_MS;
  for (let round = ROUNDS + 1; round < SITE.features && performance.now() < warmUntil; round++) await work(round);
  const times: number[] = [];
  for (let round = 1; round <= ROUNDS; round++) times.push(await elapsedMs(() => work(round)));
  return median(times);
}

/** Runs in the page: the time from the next key until the frame that shows its answer. */
const TIME_NEXT_KEY = `window.shown = new Promise((resolve) => addEventListener("keydown", ({ timeStamp }) => {
  const panel = document.querySelector("[aria-label=Effect]");
  const observer = new MutationObserver(() => {
    if (panel.ariaBusy === "true") return;
    observer.disconnect();
    requestAnimationFrame(() => resolve(performance.now() - timeStamp));
  });
  observer.observe(panel, { attributeFilter: ["aria-busy"] });
}, { once: true })), null`;

async function onScreenMs(page: Page, usher: Serving, draft: Draft): Promise<number> {
  const document = JSON.stringify(editsOf(draft, 0)[0]?.value);
  await page.goto(`${usher.url}/rules/new?${new URLSearchParams({ document })}`);
  await page.getByRole("region", { name: "Effect" }).getByText("This matches").waitFor();
  await page.getByRole("region", { name: "When" }).getByLabel("Value", { exact: true }).press("End");
  const times: number[] = [];
  for (let round = 1; round <= ROUNDS; round++) {
    await page.keyboard.press("Shift+ArrowLeft");
    await page.waitForTimeout(1500);
    await page.evaluate(TIME_NEXT_KEY);
    await page.keyboard.press(`${round}`);
    times.push(await page.evaluate<number>("shown"));
  }
  await page.evaluate("localStorage.clear()");
  return median(times);
}

async function measure(usher: Serving, release: Serving | undefined, each: Case): Promise<Figure[]> {
  const { site, policy, releasePolicy = policy, pairEvery, goals } = each;
  const history = monthHistory(REQUESTS, pairEvery);
  const workloadId = await loadMonth(usher, policy, history);
  const releaseId = release && (await loadMonth(release, releasePolicy, history));
  const compare = (server: Serving, id: unknown, edits: Edit[]) =>
    ask(server, "POST", "/compare", { workloadId: id, edits });
  if (release) await compare(release, releaseId, editsOf(ONE_POOL, 0));
  const time = { unit: "ms", better: "lower" } as const;
  const firstMs = await elapsedMs(() => ask(usher, "POST", "/effect", { workloadId, edits: [] }));
  const figures: Figure[] = [
    { ...time, what: `The first answer, with the saved rules' replay; ${site}`, usher: firstMs },
  ];

  for (const [draft, goal] of goals) {
    const effect = (round: number) => ask(usher, "POST", "/effect", { workloadId, edits: editsOf(draft, round) });
    const ours = await typicalMs(effect);
    // Each of the release's answers takes seconds, and varies little.
    const theirs = release && (await elapsedMs(() => compare(release, releaseId, editsOf(draft, 1))));
    const [{ later, sooner, refused, after }, { run }] = [
      await effect(1),
      await compare(usher, workloadId, editsOf(draft, 1)),
    ];
    const { changes } = run.report.comparison;
    deepStrictEqual([{ ...changes, later, sooner, refused }, after], [changes, run.report.draft.figures]);
    const beside = theirs && { peer: { name: "the release's Compare", value: theirs }, goal };
    figures.push({ ...time, what: `A draft on ${draft.name}, API; ${site}`, usher: ours, ...beside });
    if (draft === EVERY_POOL || draft === TOO_FEW || pairEvery) continue;
    const shownMs = await withConsole((page) => onScreenMs(page, usher, draft));
    figures.push({ ...time, what: `A draft on ${draft.name}, key to screen; ${site}`, usher: shownMs, goal: 300 });
  }
  return figures;
}

export async function* run(): AsyncIterable<Figure> {
  for (const each of CASES)
    yield* await withRelease((usher, release) => measure(usher, release, each), { TZ: TIME_ZONE });
}
