import { ok, strictEqual } from "node:assert";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { cleanUp, scratchDir } from "@usher/server/testing/scratch.ts";
import { Agent } from "../../../cli/src/hooks/agent/agent.ts";
import { readSettings } from "../../../cli/src/hooks/hook-settings.ts";
import { SlurmCluster } from "../../../cli/src/hooks/slurm/cluster.ts";
import { run as runProgram, until } from "../../../cli/src/hooks/testing/programs.ts";
import { hookSettings, slurmInstalled, TestCluster } from "../../../cli/src/hooks/testing/slurm-cluster.ts";
import { serveUsher } from "../../../cli/src/testing/usher-command.ts";
import { elapsedMs, type Figure, median } from "../harness.ts";
import { runUsher, type Serving, TEST_TOKENS } from "../product.ts";

const USABLE_SEATS = 4;
const PENDING_JOBS = 5000;
const QUIET_ROUNDS = 21;
/** Accounts that every Debian has. */
const USERS = { nobody: 65534, daemon: 1, bin: 2 };

/** Eight from one user, then two from each of the others. The third wants three seats, or all that a cap allows. */
function twelveJobs(cap = USABLE_SEATS): { user: keyof typeof USERS; seats: number; seconds: number }[] {
  return Array.from({ length: 12 }, (_, index) => ({
    user: index < 8 ? "nobody" : index < 10 ? "daemon" : "bin",
    seats: index === 2 ? Math.min(3, cap) : 1,
    seconds: 15 + (index % 6),
  }));
}

type SetUp = { desktops?: number; cap?: number };
type Site = { usher: Serving; slurm: TestCluster; dir: string };

async function startSite({ desktops = 0, cap }: SetUp): Promise<Site> {
  const usher = await serveUsher([], { USHER_SCHEDULER_TOKEN: TEST_TOKENS.scheduler });
  const servers = [{ host: "lic01.example.com", port: 27000, total: USABLE_SEATS + desktops, consumed: desktops }];
  await usher.call("PUT", "/pools", { body: { pools: [{ vendor: "MLM", feature: "MATLAB", servers }] } });
  if (cap !== undefined) {
    const then = [{ kind: "Limit", params: { seats: cap, per: "user" } }];
    const body = { id: "cap", when: { type: "allOf", items: [] }, then };
    strictEqual((await usher.call("POST", "/rules/router-admission", { body })).status, 201);
  }
  const dir = openScratchDir();
  const slurm = new TestCluster(`${dir}/etc`);
  writeFileSync(`${dir}/scheduler-token`, TEST_TOKENS.scheduler);
  const places = ["--cluster", "bench", "--dir", dir, "--log-file", `${dir}/log`, "--url", usher.url];
  await runUsher(["hook-config", "slurm", "--write", ...places, "--licence", "matlab=MLM:MATLAB"], slurm.env);
  return { usher, slurm, dir };
}

function openScratchDir(): string {
  const dir = scratchDir();
  chmodSync(dir, 0o755);
  return dir;
}

async function withUsher(setUp: SetUp): Promise<Site> {
  const site = await startSite(setUp);
  const { slurm, dir, usher } = site;
  await slurm.start([`Licenses=matlab:${USABLE_SEATS + (setUp.desktops ?? 0)}`, ...hookSettings(dir, slurm.etc)]);
  slurm.startAgent(dir);
  await until(async () => (await usher.call("GET", "/live/agents")).body.agents.length > 0);
  return site;
}

async function plainSlurm(): Promise<TestCluster> {
  const slurm = new TestCluster(openScratchDir());
  await slurm.start([`Licenses=matlab:${USABLE_SEATS}`]);
  return slurm;
}

function asUser(slurm: TestCluster, user: keyof typeof USERS, command: string, ...args: string[]): Promise<unknown> {
  return runProgram(command, args, { env: slurm.env, cwd: `${slurm.etc}/work`, uid: USERS[user], gid: USERS[user] });
}

/** Seconds from the first submission to the last job's end, which each job notes itself. */
async function runJobs(slurm: TestCluster, cap?: number): Promise<number> {
  const ends = `${slurm.etc}/work/ends`;
  writeFileSync(ends, "");
  chmodSync(ends, 0o666);
  const jobs = twelveJobs(cap);
  const began = Date.now();
  for (const { user, seats, seconds } of jobs) {
    await asUser(slurm, user, "sbatch", "-L", `matlab:${seats}`, "--wrap", `sleep ${seconds}; date +%s%3N >>ends`);
  }
  const endTimes = (): number[] => readFileSync(ends, "utf8").split("\n").filter(Boolean).map(Number);
  await until(() => endTimes().length === jobs.length, 600_000);
  strictEqual((await slurm.show(undefined, "RestartCnt")).replace(/[0\n]/g, ""), "", "A job was requeued.");
  return (Math.max(...endTimes()) - began) / 1000;
}

async function predictSeconds(usher: Serving, cap: number): Promise<number> {
  const requests = twelveJobs(cap).map(({ user, seats, seconds }) => ({
    ...{ vendor: "MLM", feature: "MATLAB", clientHost: "login1", user, seats },
    durationMs: seconds * 1000,
  }));
  const { status, body } = await usher.call("POST", "/simulate", { body: { waiting: true, requests } });
  strictEqual(status, 200, JSON.stringify(body));
  return Math.max(...requests.map(({ durationMs }, index) => body.results[index].startMs + durationMs)) / 1000;
}

async function* timeTwelveJobs(): AsyncIterable<Figure> {
  const cap = 2;
  const [plain, agree, desktops, capped] = await Promise.all([
    plainSlurm(),
    withUsher({}),
    withUsher({ desktops: 6 }),
    withUsher({ cap }),
  ]);
  const prediction = { name: "the replay's prediction", value: await predictSeconds(capped.usher, cap) };
  const [plainSeconds, ...seconds] = await Promise.all([
    runJobs(plain),
    runJobs(agree.slurm),
    runJobs(desktops.slurm),
    runJobs(capped.slurm, cap),
  ]);
  const peer = { name: "plain Slurm", value: plainSeconds };
  const row = { unit: "s", better: "lower" } as const;
  yield { ...row, what: "Twelve jobs, no requeue: the counts agree", usher: seconds[0], peer, goal: 0.91 };
  yield { ...row, what: "The same: desktops hold 6 of 10 seats", usher: seconds[1], peer, goal: 0.91 };
  yield { ...row, what: "The same: 2 seats a user", usher: seconds[2], peer: prediction, goal: 0.87 };
}

/** Separate jobs, which cost Slurm more than an array's tasks. They skip job_submit.lua, to be submitted quickly. */
async function* timeRounds(): AsyncIterable<Figure> {
  const { slurm, dir } = await startSite({ cap: 2 });
  await slurm.start([`Licenses=matlab:${USABLE_SEATS}`, `PrologSlurmctld=${dir}/slurm-prolog`]);
  const submit = (user: keyof typeof USERS, count: number): Promise<unknown> =>
    asUser(slurm, user, "sh", "-c", `seq ${count} | xargs -I{} sbatch -Q -L matlab --wrap 'sleep 3600'`);
  await Promise.all([submit("nobody", 2), submit("daemon", 2)]);
  await until(async () => (await slurm.show(undefined, "admin_comment")).match(/export/g)?.length === USABLE_SEATS);
  await Promise.all([submit("nobody", PENDING_JOBS / 2), submit("bin", PENDING_JOBS / 2)]);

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

/** Real Slurm with its default scheduler settings. The set-ups mostly sleep, so they run side by side. */
export async function* run(): AsyncIterable<Figure> {
  ok(slurmInstalled && userInfo().uid === 0, "This benchmark needs Slurm, and root to submit as three users.");
  for (const measure of [timeTwelveJobs, timeRounds]) {
    try {
      yield* measure();
    } finally {
      await cleanUp();
    }
  }
}
