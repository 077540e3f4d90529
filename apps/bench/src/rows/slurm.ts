import { ok, strictEqual } from "node:assert";
import { readFileSync } from "node:fs";
import { userInfo } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE_MS } from "@usher/engine";
import { cleanUp } from "@usher/server/testing/scratch.ts";
import { Agent } from "../../../cli/src/hooks/agent/agent.ts";
import { readSettings } from "../../../cli/src/hooks/hook-settings.ts";
import { SlurmCluster } from "../../../cli/src/hooks/slurm/cluster.ts";
import { until } from "../../../cli/src/hooks/testing/programs.ts";
import { slurmInstalled } from "../../../cli/src/hooks/testing/slurm-cluster.ts";
import { elapsedMs, type Figure, median } from "../harness.ts";
import { type Stock, VENDOR } from "../slurm/licence-server.ts";
import { asUser, installUsher, plainSlurm, type Site, type Use, type User, withUsher } from "../slurm/sites.ts";

const PENDING_JOBS = 5000;
const QUIET_ROUNDS = 21;
const RETURNS = 5;
const IDLE_MINUTES = 1;

const SEATS: Stock = { counted: "solver", total: 10, costs: {} };
const FOUR_SEATS: Stock = { ...SEATS, total: 4 };
const TOKENS: Stock = { counted: "tokens", total: 20, costs: { cfd: 4, fea: 3 } };

type Job = Use & { user: User; seconds: number };
/**
 * What desktops hold from each second on, counted from the first submission. The first come after Usher's last routine
 * poll. What is free midway depends on the order of starts, so a later one comes as another goes.
 */
type Script = [second: number, held: Use[]][];

/** Eight from one user, then two from each of the others. The third wants three seats, or all that a cap allows. */
function twelveJobs(features: string[], cap = 3): Job[] {
  return Array.from({ length: 12 }, (_, index) => ({
    user: index < 8 ? "nobody" : index < 10 ? "daemon" : "bin",
    feature: features[index % features.length] as string,
    seats: index === 2 ? cap : 1,
    seconds: 15 + (index % 6),
  }));
}

function submit(site: Site, { user, seconds, ...use }: Job): Promise<void> {
  const script = `date +%s%3N >>starts; ${site.dir}/solve ${use.feature} ${use.seats} ${seconds}; date +%s%3N >>ends`;
  return asUser(site, user, "sbatch", ...site.ask(use), "--wrap", script);
}

/** The times that the jobs have noted so far. */
function noted({ slurm }: Site, what: "starts" | "ends"): number[] {
  return readFileSync(`${slurm.etc}/work/${what}`, "utf8").split("\n").filter(Boolean).map(Number);
}

async function expectNoMishap({ slurm, server }: Site): Promise<void> {
  strictEqual((await slurm.show(undefined, "RestartCnt")).replace(/[0\n]/g, ""), "", "A job was requeued.");
  strictEqual(server.refused, 0, "The licence server refused a checkout.");
}

/** Seconds from the first submission to the last job's end. */
async function runJobs(site: Site, jobs: Job[], script: Script = []): Promise<number> {
  const began = Date.now() - (script[0]?.[0] ?? 0) * 1000;
  const at = (second: number): Promise<void> => sleep(Math.max(0, began + second * 1000 - Date.now()));
  await Promise.all([
    ...script.map(([second, held]) => at(second).then(() => site.setDesktops(held))),
    at(0).then(async () => {
      for (const job of jobs) await submit(site, job);
      await until(() => noted(site, "ends").length === jobs.length, 600_000);
    }),
  ]);
  await expectNoMishap(site);
  const seconds = noted(site, "ends").map((end) => (end - began) / 1000);
  return Math.max(...seconds);
}

async function besidePlainSlurm(what: string, stock: Stock, jobs: Job[], script: Script): Promise<Figure> {
  const sites = await Promise.all([withUsher(stock), plainSlurm(stock)]);
  const [usher = 0, value = 0] = await Promise.all(sites.map((site) => runJobs(site, jobs, script)));
  return { what, usher, unit: "s", better: "lower", peer: { name: "plain Slurm", value }, goal: 0.91 };
}

async function* timeSeats(): AsyncIterable<Figure> {
  const [stays, goes, comes] = [4, 2, 2].map((seats) => ({ feature: "solver", seats })) as [Use, Use, Use];
  const script: Script = [
    [-10, [stays, goes]],
    [49, [stays, comes]],
  ];
  const what = "Twelve jobs among desktops: no requeue, no refused checkout";
  yield await besidePlainSlurm(what, SEATS, twelveJobs(["solver"]), script);
}

async function* timeTokens(): AsyncIterable<Figure> {
  const [cfd, fea] = ["cfd", "fea"].map((feature) => ({ feature, seats: 1 })) as [Use, Use];
  const script: Script = [
    [-10, [cfd]],
    [49, [fea]],
  ];
  yield await besidePlainSlurm("The same, two products on 20 tokens", TOKENS, twelveJobs(["cfd", "fea"]), script);
}

async function* timeCap(): AsyncIterable<Figure> {
  const jobs = twelveJobs(["solver"], 2);
  const site = await withUsher(FOUR_SEATS, 2);
  const requests = jobs.map(({ seconds, ...job }) => ({
    ...{ ...job, vendor: VENDOR, clientHost: "login1" },
    durationMs: seconds * 1000,
  }));
  const { status, body } = await site.usher.call("POST", "/simulate", { body: { waiting: true, requests } });
  strictEqual(status, 200, JSON.stringify(body));
  const value = Math.max(...requests.map(({ durationMs }, index) => body.results[index].startMs + durationMs)) / 1000;
  const [usher, peer] = [await runJobs(site, jobs), { name: "the replay's prediction", value }];
  yield { what: "Twelve jobs on 4 seats, 2 a user", usher, unit: "s", better: "lower", peer, goal: 0.87 };
}

async function* timeReturnedSeats(): AsyncIterable<Figure> {
  const site = await withUsher({ ...SEATS, total: RETURNS });
  const desktops = Array.from({ length: RETURNS }, () => ({ feature: "solver", seats: 1 }));
  await site.setDesktops(desktops);
  for (const use of desktops) await submit(site, { ...use, user: "nobody", seconds: 600 });
  const delays: number[] = [];
  for (let returned = 1; returned <= RETURNS; returned++) {
    // Uneven, so as to fall at different points between two polls.
    await sleep(6000 + returned * 700);
    strictEqual(noted(site, "starts").length, returned - 1, "A job started with no seat free.");
    const returnedAt = Date.now();
    await site.setDesktops(desktops.slice(returned));
    await until(() => noted(site, "starts").length === returned);
    delays.push((Math.max(...noted(site, "starts")) - returnedAt) / 1000);
  }
  await expectNoMishap(site);
  const what = `From a desktop's check-in to a waiting job's start, the slowest of ${RETURNS}`;
  yield { what, usher: Math.max(...delays), unit: "s", better: "lower", goal: 10 };
}

async function* timeDependencies(): AsyncIterable<Figure> {
  const links = 8;
  const sites = await Promise.all([withUsher(SEATS), plainSlurm(SEATS)]);
  const [usher = 0, value = 0] = await Promise.all(
    sites.map(async (site) => {
      const options = [...site.ask({ feature: "solver", seats: 1 }), "--dependency=singleton", "--job-name=chain"];
      for (let link = 0; link <= links; link++)
        await asUser(site, "nobody", "sbatch", ...options, "--wrap", `sleep ${link ? 0 : 10}; date +%s%3N >>ends`);
      await until(() => noted(site, "ends").length > links);
      const ends = noted(site, "ends");
      return (Math.max(...ends) - Math.min(...ends)) / 1000 / links;
    }),
  );
  const peer = { name: "plain Slurm", value };
  yield { what: "A link in a chain of dependent jobs", usher, unit: "s", better: "lower", peer };
}

async function* countIdleCalls(): AsyncIterable<Figure> {
  const { slurm } = await withUsher(SEATS);
  await sleep(10_000);
  await slurm.admin("sdiag", "--reset");
  await sleep(IDLE_MINUTES * MINUTE_MS);
  const calls = (await slurm.admin("sdiag")).stdout.matchAll(/^\s+(?!REQUEST_STATS)REQUEST_\w+ .*?count:(\d+)/gm);
  const usher = Array.from(calls).reduce((sum, [, count]) => sum + Number(count), 0) / IDLE_MINUTES;
  yield { what: "Calls to the controller while no job has a licence", usher, unit: "a minute", better: "lower" };
}

/** Separate jobs, which cost Slurm more than an array's tasks. They skip job_submit.lua, to be submitted quickly. */
async function* timeRounds(): AsyncIterable<Figure> {
  const site = await installUsher(FOUR_SEATS, 2);
  const { slurm, dir } = site;
  await slurm.start(["Licenses=solver:4", `PrologSlurmctld=${dir}/slurm-prolog`]);
  const submitMany = (user: User, count: number): Promise<void> =>
    asUser(site, user, "sh", "-c", `seq ${count} | xargs -I{} sbatch -Q -L solver --wrap 'sleep 3600'`);
  await Promise.all([submitMany("nobody", 2), submitMany("daemon", 2)]);
  await until(async () => (await slurm.show(undefined, "admin_comment")).match(/export/g)?.length === 4);
  await Promise.all([submitMany("nobody", PENDING_JOBS / 2), submitMany("bin", PENDING_JOBS / 2)]);

  const settings = readSettings(`${dir}/hooks.json`);
  const agent = new Agent(settings, new SlurmCluster(settings));
  const timeRound = (): Promise<number> => elapsedMs(async () => strictEqual(await agent.round(), undefined));
  const firstMs = await timeRound();
  const keptBack = (await slurm.show(undefined, "admin_comment")).match(/waiting/g)?.length;
  strictEqual(keptBack, PENDING_JOBS - 2);
  const quietMs: number[] = [];
  while (quietMs.length < QUIET_ROUNDS) quietMs.push(await timeRound());
  const row = { unit: "ms", better: "lower" } as const;
  yield { ...row, what: "The agent's round, 5,000 jobs pending, nothing changed", usher: median(quietMs), goal: 1000 };
  yield { ...row, what: "Its first round, which keeps 4,998 of them back", usher: firstMs };
}

const MEASURES = [timeSeats, timeTokens, timeReturnedSeats, timeCap, timeDependencies, countIdleCalls, timeRounds];

/** Real Slurm with its default scheduler settings, on nodes whose names are not their host's. */
export async function* run(): AsyncIterable<Figure> {
  ok(slurmInstalled && userInfo().uid === 0, "This benchmark needs Slurm, and root to submit as three users.");
  for (const measure of MEASURES) {
    try {
      yield* measure();
    } finally {
      await cleanUp();
    }
  }
}
