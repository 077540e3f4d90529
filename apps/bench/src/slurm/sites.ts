import { ok, strictEqual } from "node:assert";
import { chmodSync, writeFileSync } from "node:fs";
import { scratchDir } from "@usher/server/testing/scratch.ts";
import { run, until } from "../../../cli/src/hooks/testing/programs.ts";
import { hookSettings, TestCluster } from "../../../cli/src/hooks/testing/slurm-cluster.ts";
import { serveUsher } from "../../../cli/src/testing/usher-command.ts";
import { runUsher, type Serving, TEST_TOKENS } from "../product.ts";
import { LicenceServer, type Stock, VENDOR } from "./licence-server.ts";

/** Accounts that every Debian has. */
const USERS = { nobody: 65534, daemon: 1, bin: 2 };

export type User = keyof typeof USERS;
export type Use = { feature: string; seats: number };

/** A Slurm and a licence server, with or without Usher between them. */
export interface Site {
  dir: string;
  slurm: TestCluster;
  server: LicenceServer;
  /** The options with which a job asks for these seats. */
  ask(use: Use): string[];
  /** From now on, desktops hold just these. */
  setDesktops(uses: Use[]): Promise<void>;
}

export type UsherSite = Site & { usher: Serving };

export async function asUser({ slurm }: Site, user: User, command: string, ...args: string[]): Promise<void> {
  const options = { env: slurm.env, cwd: `${slurm.etc}/work`, uid: USERS[user], gid: USERS[user] };
  const { status, stderr } = await run(command, args, options);
  strictEqual(status, 0, stderr);
}

async function startParts(stock: Stock): Promise<Omit<Site, "ask">> {
  const dir = scratchDir();
  chmodSync(dir, 0o755);
  const server = new LicenceServer(stock);
  await server.start(dir);
  const slurm = new TestCluster(`${dir}/etc`);
  // Slurm's commands, which hook-config runs, would wait for a file that is missing.
  writeFileSync(`${slurm.etc}/slurm.conf`, "");
  // Jobs of every user note their times here.
  for (const name of ["starts", "ends"]) {
    writeFileSync(`${slurm.etc}/work/${name}`, "");
    chmodSync(`${slurm.etc}/work/${name}`, 0o666);
  }
  const held = new Map<Use, () => void>();
  async function setDesktops(uses: Use[]): Promise<void> {
    for (const [use, checkIn] of held) if (!uses.includes(use) && held.delete(use)) checkIn();
    for (const use of uses.filter((each) => !held.has(each))) {
      const checkIn = server.checkOut(use.feature, use.seats, "designer", `pc${held.size}`);
      ok(checkIn, "The jobs left no seat for a desktop at its time in the script.");
      held.set(use, checkIn);
    }
  }
  return { dir, server, slurm, setDesktops };
}

/** Slurm alone at its best: jobs ask for the counted feature itself, and a reservation follows the desktops at once. */
export async function plainSlurm(stock: Stock): Promise<Site> {
  const parts = await startParts(stock);
  const { slurm, server } = parts;
  await slurm.start([`Licenses=${stock.counted}:${stock.total}`]);
  const licences = (uses: Use[]): string =>
    `${stock.counted}:${uses.reduce((sum, { feature, seats }) => sum + seats * (stock.costs[feature] ?? 1), 0)}`;
  let change = ["create", "StartTime=now", "Duration=60", "Users=root", "Flags=LICENSE_ONLY"];
  return {
    ...parts,
    ask: (use) => ["-L", licences([use]), `--export=ALL,ACME_LICENSE_FILE=${server.port}@127.0.0.1`],
    async setDesktops(uses) {
      await parts.setDesktops(uses);
      const [verb = "", ...settings] = change;
      const args = [verb, "ReservationName=desktops", ...settings, `Licenses=${licences(uses)}`];
      strictEqual((await slurm.admin("scontrol", ...args)).stderr, "");
      change = ["update"];
    },
  };
}

/** Usher with its default settings, and the hooks' files. Slurm is not started. */
export async function installUsher(stock: Stock, userCap?: number): Promise<UsherSite> {
  const parts = await startParts(stock);
  const { dir, slurm, server } = parts;
  const usher = await serveUsher(["--lmutil", `${dir}/lmutil`], { USHER_SCHEDULER_TOKEN: TEST_TOKENS.scheduler });
  const address = { host: "127.0.0.1", port: server.port };
  const pools = [
    { vendor: VENDOR, feature: stock.counted, servers: [{ ...address, total: stock.total }] },
    ...Object.entries(stock.costs).map(([feature, seats]) => ({
      ...{ vendor: VENDOR, feature, servers: [address] },
      draws: [{ feature: stock.counted, seats }],
    })),
  ];
  strictEqual((await usher.call("PUT", "/pools", { body: { pools } })).status, 200);
  if (userCap !== undefined) {
    const then = [{ kind: "Limit", params: { seats: userCap, per: "user" } }];
    const body = { id: "cap", when: { type: "allOf", items: [] }, then };
    strictEqual((await usher.call("POST", "/rules/router-admission", { body })).status, 201);
  }
  writeFileSync(`${dir}/scheduler-token`, TEST_TOKENS.scheduler);
  const places = ["--cluster", "bench", "--dir", dir, "--log-file", `${dir}/log`, "--url", usher.url];
  const names = pools.map(({ feature }) => `${feature}=${VENDOR}:${feature}`);
  await runUsher(["hook-config", "slurm", "--write", ...places, "--licence", ...names], slurm.env);
  return { ...parts, usher, ask: ({ feature, seats }) => ["-L", `${feature}:${seats}`] };
}

export async function withUsher(stock: Stock, userCap?: number): Promise<UsherSite> {
  const site = await installUsher(stock, userCap);
  const { slurm, dir, usher } = site;
  const counts = [stock.counted, ...Object.keys(stock.costs)].map((name) => `${name}:${stock.total}`);
  await slurm.start([`Licenses=${counts}`, ...hookSettings(dir, slurm.etc)]);
  slurm.startAgent(dir);
  await until(async () => (await usher.call("GET", "/live/agents")).body.agents.length > 0);
  return site;
}
