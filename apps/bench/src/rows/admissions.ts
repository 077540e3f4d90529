import { fork } from "node:child_process";
import { once } from "node:events";
import { postgresInstalled, startPostgres } from "@usher/server/testing/postgres.ts";
import { atEnd, cleanUp, scratchDir } from "@usher/server/testing/scratch.ts";
import { type Serving, serveUsher } from "../../../cli/src/testing/usher-command.ts";
import { type Load, sendLoad } from "../admissions/load.ts";
import { type Figure, interleave, median } from "../harness.ts";
import { reservedSeats, savePolicy, TEST_TOKENS } from "../product.ts";
import { makePools, makeRequests, makeRules, type Shape, TIME_ZONE } from "../workloads.ts";

const ROUNDS = 7;
const RULES = 1000;
const PEER = "plain Hono, a commit each";
const requests = makeRequests(20_000);

interface Contestant {
  turn(): Promise<Load>;
  /** Throws unless the store holds exactly the seats that were acknowledged. */
  audit(): Promise<void>;
}

function contestant(urls: string[], seatsStored: () => Promise<number>): Contestant {
  let acknowledged = 0;
  return {
    async turn() {
      const load = await sendLoad(urls, TEST_TOKENS.scheduler, requests);
      acknowledged += load.seats;
      return load;
    },
    async audit() {
      const stored = await seatsStored();
      if (stored !== acknowledged)
        throw new Error(`${acknowledged} seats were acknowledged, and ${stored} are stored.`);
    },
  };
}

async function startPeer(): Promise<Contestant> {
  const child = fork(new URL("../admissions/plain-hono.ts", import.meta.url), [scratchDir()]);
  atEnd(() => child.kill() && once(child, "exit"));
  const [url] = await once(child, "message");
  return contestant([url], async () => Number(await (await fetch(`${url}/seats`)).text()));
}

async function startUsher(shape: Shape, instances = 1, databaseUrl = ""): Promise<Contestant> {
  const variables = { TZ: TIME_ZONE, USHER_SCHEDULER_TOKEN: TEST_TOKENS.scheduler, USHER_DATABASE_URL: databaseUrl };
  const first = await serveUsher([], variables);
  await savePolicy(first, { rules: makeRules(shape, RULES), pools: makePools({ seats: 100_000 }) });
  const servers: Serving[] = [first];
  while (servers.length < instances) servers.push(await serveUsher([], variables));
  return contestant(
    servers.map(({ url }) => url),
    () => reservedSeats(first),
  );
}

async function* race(label: string, start: () => Promise<Contestant>, hasGoal: boolean): AsyncIterable<Figure> {
  try {
    const [usher, peer] = [await start(), await startPeer()];
    const loads = await interleave(ROUNDS, { usher: usher.turn, peer: peer.turn });
    await Promise.all([usher.audit(), peer.audit()]);
    const sides = (key: keyof Load): Pick<Figure, "usher" | "peer"> => ({
      usher: median(loads.usher.map((load) => load[key])),
      peer: { name: PEER, value: median(loads.peer.map((load) => load[key])) },
    });
    const what = `Durable admissions, 32 connections, 1,000 rules, ${label}`;
    yield { what, unit: "a second", better: "higher", ...sides("rate"), goal: hasGoal ? 2 : undefined };
    yield { what: `${what}, p99`, unit: "ms", better: "lower", ...sides("p99Ms"), goal: hasGoal ? 1 : undefined };
  } finally {
    await cleanUp();
  }
}

export async function* run(): AsyncIterable<Figure> {
  for (const shape of ["by feature", "mixed", "held out"] as const)
    yield* race(`${shape}, SQLite`, () => startUsher(shape), true);
  if (!postgresInstalled) {
    console.error("Skipping the PostgreSQL figures: it is not installed.");
    return;
  }
  for (const instances of [1, 2]) {
    const start = async (): Promise<Contestant> =>
      startUsher("by feature", instances, await (await startPostgres({ durable: true })).createDatabase());
    yield* race(`PostgreSQL, ${instances === 1 ? "one instance" : "two instances"}`, start, false);
  }
}
