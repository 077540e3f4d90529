import { ok, strictEqual } from "node:assert";
import { statSync } from "node:fs";
import { DAY_MS, DESKTOP_QUEUE, MINUTE_MS } from "@usher/engine";
import { cleanUp, scratchDir } from "@usher/server/testing/scratch.ts";
import {
  HISTORY_LOCK,
  HOLDINGS,
  type HoldingRow,
  prepareBatches,
  storeFile,
} from "@usher/server/testing/store-layout.ts";
import { startTestServer } from "@usher/server/testing/test-server.ts";
import Sqlite from "better-sqlite3";
import { elapsedMs, type Figure, median } from "../harness.ts";
import { type Serving, withProduct } from "../product.ts";

const CHECKOUTS = Number(process.env.CHECKOUTS ?? 2_000_000);
const DAYS = 365;
const POOLS = 20;
const USERS = 2000;
const POLLED_CHECKOUTS = 2000;
const POLLED_HOURS = 12;
const SERVER = { host: "lic01.example.com", port: 27000 };
const ADDRESS = `${SERVER.host}:${SERVER.port}`;

const features = Array.from({ length: POOLS }, (_, index) => ({ vendor: "acme", feature: `feature${index}` }));
const pools = features.map((pool) => ({ ...pool, servers: [{ ...SERVER, total: 1000 }] }));
const count = (number: number): string => number.toLocaleString("en");

/** Each user has a desktop, a department and three pools. A checkout lasts from 10 minutes to 4 hours. */
function makeCheckout(index: number, endedAt: number): HoldingRow {
  const person = (index * 7919) % USERS;
  const startedAt = endedAt - (10 + ((index * 31) % 231)) * MINUTE_MS;
  const pool = features[(person + (index % 3)) % POOLS] as (typeof features)[number];
  const who = { user: `user${person}`, clientHost: `pc${person}`, groups: [`department${person % 12}`] };
  const request = { ...pool, ...who, seats: 1, queue: DESKTOP_QUEUE, project: "" };
  const times = { askedAt: startedAt, admittedAt: startedAt, startedAt, endedAt };
  return { seq: 0, holding: { request, outside: true, server: ADDRESS, ...times, ending: "released" } };
}

/** Writes the batches that a year of polls would have, and gives their seat-hours. */
async function recordYear(dataDir: string, from: number): Promise<number> {
  // Usage begins when a store is first used.
  const server = await startTestServer({ dataDir, now: () => from - DAY_MS });
  const { store } = server.services;
  let seatMs = 0;
  for (let first = 0; first < CHECKOUTS; first += 10_000) {
    const rows = Array.from({ length: Math.min(10_000, CHECKOUTS - first) }, (_, offset) =>
      makeCheckout(first + offset, from + Math.floor(((first + offset) * (DAYS - 1) * DAY_MS) / CHECKOUTS)),
    );
    for (const { holding } of rows) seatMs += (holding.endedAt as number) - holding.askedAt;
    await store.transaction(HISTORY_LOCK, await prepareBatches(HOLDINGS, rows));
  }
  await server.close();
  return seatMs / (60 * MINUTE_MS);
}

async function* reportYear(): AsyncIterable<Figure> {
  const dataDir = scratchDir();
  const from = Date.now() - DAYS * DAY_MS;
  const seatHours = await recordYear(dataDir, from);
  const bytes = statSync(storeFile(dataDir)).size;
  const path = `/usage?from=${new Date(from - DAY_MS).toISOString().slice(0, 10)}`;
  async function timeReports(usher: Serving): Promise<number[]> {
    strictEqual((await usher.call("PUT", "/pools", { body: { pools } })).status, 200);
    const times: number[] = [];
    for (let round = 0; round < 6; round++) {
      const report = async (): Promise<void> => {
        const { total } = (await usher.call("GET", path)).body;
        ok(Math.abs(total.seatHours - seatHours) < 1, `${total.seatHours} seat-hours, not ${seatHours}`);
      };
      times.push(await elapsedMs(report));
    }
    return times;
  }
  const [first = Number.NaN, ...later] = await withProduct(timeReports, [], { USHER_DATA: dataDir, TZ: "UTC" });
  const lower = { unit: "ms", better: "lower" } as const;
  yield {
    what: `Usage of a year of ${count(CHECKOUTS)} checkouts, through the API`,
    usher: median(later),
    ...lower,
    goal: 1000,
  };
  yield { what: "The same when no day has been summed yet", usher: first, ...lower };
  yield { what: "The store, for each of those checkouts", usher: bytes / CHECKOUTS, unit: "bytes", better: "lower" };
}

/** In this process, so that the clock can be moved. */
async function* pollUnchanged(): AsyncIterable<Figure> {
  let now = Date.now();
  const { call, services } = await startTestServer({ now: () => now });
  strictEqual((await call("PUT", "/pools", { body: { pools } })).status, 200);
  const checkouts = Array.from({ length: POLLED_CHECKOUTS / POOLS }, (_, index) => ({
    user: `user${index}`,
    host: `pc${index}`,
    seats: 1,
  }));
  const polled = features.map((pool) => ({ ...pool, total: 1000, inUse: checkouts.length, checkouts }));
  const file = new Sqlite(storeFile(services.config.dataDir), { readonly: true });
  // The Live page's chart has a row for each step of its day and month, polled or not.
  const used = file.prepare("select sum(payload) from dbstat where name not like '%live_load%'").pluck();
  async function bytesAfter(hours: number): Promise<number> {
    for (let minute = 1; minute <= hours * 60; minute++) {
      now += MINUTE_MS;
      await services.live.applyPoll([{ server: ADDRESS, at: now, staleAfterMs: 3 * MINUTE_MS, features: polled }]);
      if (minute % 60 === 0) await services.live.housekeep("all");
    }
    return used.get() as number;
  }
  const before = await bytesAfter(1);
  const growth = (await bytesAfter(POLLED_HOURS)) - before;
  const what = `Growth of the store over ${POLLED_HOURS * 60} polls of ${count(POLLED_CHECKOUTS)} unchanged checkouts`;
  yield { what, usher: growth, unit: "bytes", better: "lower", goal: 1000 };
  file.close();
  await cleanUp();
}

export async function* run(): AsyncIterable<Figure> {
  yield* reportYear();
  yield* pollUnchanged();
}
