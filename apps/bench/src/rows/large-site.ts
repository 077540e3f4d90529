import { ok, strictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Pool, poolSchema } from "@usher/engine";
import { cleanUp } from "@usher/server/testing/scratch.ts";
import Sqlite from "better-sqlite3";
import { serveUsher } from "../../../cli/src/testing/usher-command.ts";
import { sendLoad } from "../admissions/load.ts";
import { startProber } from "../admissions/start-prober.ts";
import { elapsedMs, type Figure, median } from "../harness.ts";
import { type Serving, savePolicy, TEST_TOKENS } from "../product.ts";
import { makeRequests, makeRules } from "../workloads.ts";

const POOLS = 5000;
const RULES = 20_000;
const HELD = 100_000;
const TABS = 4;
const TAB_REFRESH_MS = 2000;
const LIVE_PAGE = ["/live/pools", "/live/holders", "/live/decisions", "/queue", "/live/agents", "/live/history"];
const TIME = { unit: "ms", better: "lower" } as const;

/** Lets a signal put the server's clock forward by an hour, which brings the hourly tidy. */
const CLOCK = `const { now } = Date; let ahead = 0; Date.now = () => now() + ahead; process.on("SIGUSR2", () => { ahead += 3600000; });`;
const VARIABLES = {
  NODE_OPTIONS: `--max-old-space-size=512 --import=data:text/javascript,${encodeURIComponent(CLOCK)} ${process.env.NODE_OPTIONS ?? ""}`,
  USHER_ADMISSION_EXPIRY: "86400",
};

function makePools(total: number): Pool[] {
  const servers = Array.from({ length: 8 }, (_, index) => ({ host: `lic${index}.example.com`, port: 27_000, total }));
  return Array.from({ length: POOLS }, (_, index) =>
    poolSchema.parse({ vendor: "acme", feature: `feature${index}`, servers }),
  );
}

/** Reads the whole answer and parses none of it. */
async function send(usher: Serving, method: string, path: string, body?: BodyInit): Promise<number> {
  const headers = { Authorization: `Bearer ${TEST_TOKENS.admin}`, "If-Match": "*" };
  const answer = await fetch(usher.url + (path === "/metrics" ? path : `/api/v1${path}`), { method, headers, body });
  await answer.arrayBuffer();
  return answer.status;
}

async function fill(usher: Serving): Promise<void> {
  await savePolicy(usher, { rules: makeRules("by feature", RULES), pools: makePools(1000) });
  // The rules name the first 50 pools, where the timed admissions go.
  const requests = makeRequests(HELD).map((request, index) => ({
    ...request,
    feature: `feature${50 + (index % (POOLS - 50))}`,
    seats: 1,
  }));
  strictEqual((await sendLoad([usher.url], TEST_TOKENS.admin, requests, Infinity)).seats, HELD);
}

async function tidy({ child, dataDir }: Serving): Promise<void> {
  const db = new Sqlite(join(dataDir, "usher.db"), { readonly: true });
  const head = db.prepare("select max(seq) from live_journal").pluck().get() as number;
  const oldestPart = db
    .prepare("select min(seq) from live_snapshot_parts where seq <= (select seq from live_snapshot)")
    .pluck();
  child.kill("SIGUSR2");
  while (((oldestPart.get() as number | null) ?? 0) < head) await sleep(100);
  db.close();
  // The journal is trimmed after that.
  await sleep(1000);
}

async function* measure(usher: Serving): AsyncIterable<Figure> {
  await fill(usher);
  const { timesDuring } = startProber(usher);
  const longestWait = (during: string, times: number[]): Figure => ({
    what: `5,000 pools, 20,000 rules, 100,000 held: the longest admission during ${during}`,
    usher: times.reduce((a, b) => Math.max(a, b)),
    ...TIME,
    goal: 50,
  });
  const succeed = async (method: string, path: string, body?: string): Promise<void> =>
    strictEqual(await send(usher, method, path, body), 200, path);

  await timesDuring(() => sleep(2000));
  const quiet = await timesDuring(() => sleep(2000));
  yield longestWait("nothing else", quiet);
  for (const path of ["/metrics", "/stats", "/stats/rules", "/usage", "/pools", "/policy?format=yaml"]) {
    yield longestWait(`GET ${path}`, await timesDuring(() => succeed("GET", path)));
  }
  const pools = JSON.stringify({ pools: makePools(1001) });
  yield longestWait(
    "a save of every pool",
    await timesDuring(() => succeed("PUT", "/pools?override=benchmark", pools)),
  );
  yield longestWait("the hourly tidy", await timesDuring(() => tidy(usher)));

  async function keepTabOpen(): Promise<void> {
    for (let round = 0; round < 3; round++) {
      await Promise.all([sleep(TAB_REFRESH_MS), ...LIVE_PAGE.map((path) => succeed("GET", path))]);
    }
  }
  const watched = await timesDuring(() => Promise.all(Array.from({ length: TABS }, keepTabOpen)));
  yield longestWait("four open Live tabs", watched);
  yield {
    what: "The median admission with four Live tabs open",
    usher: median(watched),
    ...TIME,
    peer: { name: "with none", value: median(quiet) },
  };

  const tinyItems = `{"rules":[${"0,".repeat(31_500_000)}0]}`;
  const oversized = [
    ["/import/history", "a CSV row of 100 MB of commas", `user,feature,start,end\n${",".repeat(100_000_000)}\n`],
    ["/analyze", "63 MB of tiny items", tinyItems],
    ["/policy/preview", "63 MB of tiny items", tinyItems],
  ] as const;
  for (const [path, input, text] of oversized) {
    const body = Buffer.from(text);
    let ms = 0;
    const times = await timesDuring(async () => {
      ms = await elapsedMs(async () => ok([400, 413, 422].includes(await send(usher, "POST", path, body)), path));
    });
    yield longestWait(`${input} to ${path}`, times);
    yield { what: `Refusing ${input} at ${path}, under a 512 MB heap`, usher: ms, ...TIME, goal: 1000 };
  }

  // No file of the server's may grow, which to SQLite is as good as a full disk.
  const refusals = await timesDuring(async () => {
    execFileSync("prlimit", [`--pid=${usher.child.pid}`, "--fsize=1"]);
    await sleep(4000);
  });
  strictEqual((await usher.call("POST", "/admissions", { body: makeRequests(1)[0] })).status, 503);
  yield longestWait("a full disk, where each is refused", refusals);
}

export async function* run(): AsyncIterable<Figure> {
  try {
    yield* measure(await serveUsher([], VARIABLES));
  } finally {
    await cleanUp();
  }
}
