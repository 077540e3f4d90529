import { randomUUID } from "node:crypto";
import type { Kysely } from "kysely";
import type { Database } from "../../store.ts";
import { type PriceAt, readPrices } from "./prices.ts";

// Format 10's snapshot, and the journal after it, in the shapes of format 11. Only the fields that change are typed.

type Tables = {
  live_journal: { seq: number; revision: number; records: string };
  live_snapshot: { seq: number; id: string };
  live_snapshot_parts: { id: string; part: number; records: string };
};

interface PoolName {
  vendor: string;
  feature: string;
}

interface Observation {
  at: number;
  staleAt: number;
  problem?: object;
  counts?: { checkouts?: object[] };
}

interface OldJob {
  type: "job";
  spec: { requests: PoolName[] };
  grants: ({ server: string } | null)[];
  admissions: { id: string; admittedAt: number; startedAt?: number }[];
}

interface OldPool {
  type: "pool";
  name: PoolName;
  observations: [server: string, Observation][];
  leavers: [server: string, users: string[]][];
}

interface OldPoll {
  type: "polled";
  pool: PoolName;
  server: string;
  observation?: Observation;
  checkedOut: Record<string, number>;
}

type Verdicts = { index: number; decision: { server: string } }[];
type OldEvent =
  | OldPoll
  | { type: "admitted"; job: { requests: PoolName[] }; verdicts: Verdicts }
  | { type: "called"; requests: PoolName[]; verdicts: Verdicts }
  | { type: "obsolete" | "other" };

const PAGE_ROWS = 200;

const encode = (records: object[]): string => JSON.stringify({ version: 3, records });
const serverKey = ({ vendor, feature }: PoolName, server: string): string => JSON.stringify([vendor, feature, server]);

async function* entriesAfter(db: Kysely<Tables>, seq: number): AsyncGenerator<Tables["live_journal"]> {
  const page = db.selectFrom("live_journal").select(["seq", "revision", "records"]).orderBy("seq").limit(PAGE_ROWS);
  for (let done: number | undefined = seq; done !== undefined; ) {
    const rows: Tables["live_journal"][] = await page.where("seq", ">", done).execute();
    yield* rows;
    done = rows.at(-1)?.seq;
  }
}

function withoutCheckouts(observation: Observation): object {
  const { at, staleAt, counts } = observation;
  return { ...observation, counts: counts && { ...counts, at, staleAt, checkouts: undefined } };
}

/** Format 10 listed every checkout in every poll, as tallies of lines. Those of a server's last poll begin there. */
function checkoutsIn({ at, counts }: Observation, costPerSeatHour: number | undefined): object[] {
  const added = { groups: [], since: at, costPerSeatHour, settled: undefined, isTally: true };
  return counts?.checkouts?.map((checkout) => ({ ...checkout, ...added, id: randomUUID() })) ?? [];
}

function convertJob({ type, spec, grants, admissions, ...names }: OldJob, priceAt: PriceAt): object {
  const converted = grants.map((grant, index) => {
    const { id: _, admittedAt, startedAt, ...lease } = admissions[index] as OldJob["admissions"][number];
    const costPerSeatHour = grant && priceAt(spec.requests[index] as PoolName, grant.server, Infinity);
    return grant && { ...grant, admittedAt, startedAt, data: { ...lease, costPerSeatHour, dispatchedAt: startedAt } };
  });
  const admissionIds = admissions.length > 1 ? admissions.map(({ id }) => id) : undefined;
  return { type, spec, grants: converted, data: { ...names, admissionIds } };
}

function convertPool(record: OldPool, polledLater: ReadonlyMap<string, number>, priceAt: PriceAt): object[] {
  const { observations, leavers, ...rest } = record;
  const pool = record.name;
  const polls = observations.flatMap(([server, observation]) => {
    const users = leavers.find(([left]) => left === server)?.[1] ?? [];
    const left = users.map((user) => [user, observation.at]);
    const isLast = !polledLater.has(serverKey(pool, server));
    const checkouts = isLast ? checkoutsIn(observation, priceAt(pool, server, Infinity)) : [];
    return [
      { type: "polled", pool, server, observation: withoutCheckouts(observation), leavers: left },
      ...checkouts.map((checkout) => ({ type: "checkout", pool, server, checkout })),
    ];
  });
  return [rest, ...polls];
}

function convertPoll({ pool, server, observation, checkedOut }: OldPoll, isLast: boolean, priceAt: PriceAt): object[] {
  if (observation === undefined) return [{ type: "polled", pool, server }];
  const began = isLast ? checkoutsIn(observation, priceAt(pool, server, Infinity)) : [];
  const seats = Object.entries(checkedOut).map(([id, count]) => ({ id, seats: count }));
  return [
    { type: "polled", pool, server, observation: withoutCheckouts(observation) },
    { type: "checkoutsChanged", pool, server, began, checkedOut: seats },
  ];
}

/** The journal now serves recovery alone, so what the snapshot covers goes, and the columns that reports searched. */
async function slimJournal(db: Kysely<Tables>, snapshotSeq: number): Promise<void> {
  await db.deleteFrom("live_journal").where("seq", "<", snapshotSeq).execute();
  for (const column of ["answers", "transient", "names"])
    await db.schema.alterTable("live_journal").dropColumn(column).execute();
  await db.schema.dropTable("live_followers").execute();
}

export async function convertLiveState(database: Database): Promise<void> {
  const db = database.withTables<Tables>();
  const priceAt = await readPrices(database);
  const { seq = 0, id = "" } = (await db.selectFrom("live_snapshot").select(["seq", "id"]).executeTakeFirst()) ?? {};

  await slimJournal(db, seq);

  const pollsLeft = new Map<string, number>();
  function countPoll({ pool, server }: OldPoll, step: 1 | -1): number {
    const left = (pollsLeft.get(serverKey(pool, server)) ?? 0) + step;
    pollsLeft.set(serverKey(pool, server), left);
    return left;
  }
  for await (const { records } of entriesAfter(db, seq)) {
    for (const event of JSON.parse(records).records as OldEvent[]) if (event.type === "polled") countPoll(event, 1);
  }

  const parts = db.selectFrom("live_snapshot_parts").where("id", "=", id);
  for (const { part } of await parts.select("part").execute()) {
    const { records } = await parts.select("records").where("part", "=", part).executeTakeFirstOrThrow();
    const converted = (JSON.parse(records).records as (OldJob | OldPool | { type: "totals" })[]).flatMap((record) => {
      if (record.type === "job") return convertJob(record, priceAt);
      return record.type === "pool" ? convertPool(record, pollsLeft, priceAt) : record;
    });
    const update = db.updateTable("live_snapshot_parts").set({ records: encode(converted) });
    await update.where("id", "=", id).where("part", "=", part).execute();
  }

  for await (const entry of entriesAfter(db, seq)) {
    const converted = (JSON.parse(entry.records).records as OldEvent[]).flatMap((event) => {
      if (event.type === "polled") return convertPoll(event, countPoll(event, -1) === 0, priceAt);
      if (event.type === "obsolete") return [];
      if (event.type !== "admitted" && event.type !== "called") return event;
      const { requests } = event.type === "admitted" ? event.job : event;
      const prices = event.verdicts.map(
        ({ index, decision }) => priceAt(requests[index] as PoolName, decision.server, entry.revision) ?? 0,
      );
      return { ...event, prices };
    });
    await db
      .updateTable("live_journal")
      .set({ records: encode(converted) })
      .where("seq", "=", entry.seq)
      .execute();
  }
}
