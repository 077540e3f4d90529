import { fork } from "node:child_process";
import { once } from "node:events";
import { postgresInstalled, startPostgres } from "@usher/server/testing/postgres.ts";
import { atEnd, cleanUp, scratchDir } from "@usher/server/testing/scratch.ts";
import { type Serving, serveUsher } from "../../../cli/src/testing/usher-command.ts";
import { largePoll } from "../admissions/large-poll.ts";
import { type Load, sendLoad } from "../admissions/load.ts";
import { type Figure, interleave, median } from "../harness.ts";
import { reservedSeats, savePolicy, TEST_TOKENS } from "../product.ts";
import { makePools, makeRequests, makeRules, type Shape, TIME_ZONE } from "../workloads.ts";

const ROUNDS = 3;
/** The history is written every second, seats are swept every five, and a snapshot falls in some turns. */
const TURN_MS = 6000;
const RULES = 1000;
/** Of two PostgreSQL instances, as 0.1.0's manual gives it for the same machine. */
const FIRST_RELEASE_RATE = 7970;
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
      const load = await sendLoad(urls, TEST_TOKENS.scheduler, requests, TURN_MS);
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
  await savePolicy(first, { rules: makeRules(shape, RULES), pools: makePools({ seats: 1_000_000 }) });
  const servers: Serving[] = [first];
  while (servers.length < instances) servers.push(await serveUsher([], variables));
  return contestant(
    servers.map(({ url }) => url),
    () => reservedSeats(first),
  );
}

/** The median rate and p99 of each, once it has shown that it stored what it acknowledged. */
async function race<Name extends string>(
  contestants: Record<Name, Contestant>,
): Promise<(name: Name, key: keyof Load) => number> {
  try {
    const entries = Object.entries<Contestant>(contestants);
    const turns = Object.fromEntries(entries.map(([name, { turn }]) => [name, turn]));
    const loads = await interleave(ROUNDS, turns);
    await Promise.all(entries.map(([, { audit }]) => audit()));
    return (name, key) => median((loads[name] ?? []).map((load) => load[key]));
  } finally {
    await cleanUp();
  }
}

const RATE = { unit: "a second", better: "higher" } as const;
const WHAT = "Durable answers, 32 connections, 1,000 rules";

async function* onSqlite(shape: Shape): AsyncIterable<Figure> {
  const result = await race({
    usher: await startUsher(shape),
    each: await startPeer(),
  });
  const what = `${WHAT}, ${shape}, SQLite`;
  const each = "plain Hono, a commit each";
  const usher = result("usher", "rate");
  yield { what, ...RATE, usher, peer: { name: each, value: result("each", "rate") }, goal: 2 };
  const p99 = { usher: result("usher", "p99Ms"), peer: { name: each, value: result("each", "p99Ms") } };
  yield { what: `${what}, p99`, unit: "ms", better: "lower", ...p99, goal: 1 };
}

async function* onPostgres(): AsyncIterable<Figure> {
  const postgres = await startPostgres({ durable: true });
  const result = await race({
    one: await startUsher("by feature", 1, await postgres.createDatabase()),
    two: await startUsher("by feature", 2, await postgres.createDatabase()),
  });
  const one = result("one", "rate");
  yield { what: `${WHAT}, PostgreSQL, one instance`, ...RATE, usher: one };
  yield { what: `${WHAT}, PostgreSQL, two instances`, ...RATE, usher: result("two", "rate"), goal: FIRST_RELEASE_RATE };
}

export async function* run(): AsyncIterable<Figure> {
  for (const shape of ["by feature", "mixed", "held out"] as const) yield* onSqlite(shape);
  yield* largePoll();
  if (postgresInstalled) yield* onPostgres();
  else console.error("Skipping the PostgreSQL figures: it is not installed.");
}
