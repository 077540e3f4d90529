// Format 6 kept decisions as tuples and the snapshot as one text, with no version. Both shapes are spelt out here,
// so that later changes to the live types cannot change what this migration does.
import type { Database } from "../store.ts";

const PAGE_ROWS = 200;
const PART_RECORDS = 500;

type Tables = {
  live_journal: { seq: number; at: number; events: string };
  live_snapshot: { seq: number; state: string };
  live_snapshot_parts: { id: string; part: number; seq: number; records: string };
};

interface Request {
  vendor: string;
  feature: string;
  user: string;
  project: string;
  seats: number;
}

type OldDecision = [
  request: [string, string, string, string, string | null, number, string[], string, string],
  decision: { server?: string },
  admission: { id: string } | null,
  job: object | null,
  situation: [number[], number, number, string | null, Record<string, number> | null] | null,
];

interface OldEvent {
  type: string;
  id?: string;
  by?: string;
}

interface OldSnapshot {
  seq: number;
  at: number;
  outcomes: object;
  pools: object[];
  admissions: object[];
}

interface Held {
  request: Request;
  job?: object;
  server?: string;
  admittedAt: number;
  startedAt?: number;
}

const encode = (records: object[]): string => JSON.stringify({ version: 2, records });

function nameDecision(
  [asked, decision, admission, job, situation]: OldDecision,
  at: number,
  held: Map<string, Held>,
): object {
  const [vendor, feature, user, clientHost, clientAddress, seats, groups, queue, project] = asked;
  const request = {
    vendor,
    feature,
    user,
    clientHost,
    clientAddress: clientAddress ?? undefined,
    seats,
    groups,
    queue,
    project,
  };
  if (admission) held.set(admission.id, { request, job: job ?? undefined, server: decision.server, admittedAt: at });
  const [counts, userSeatsHeld, recentRequests, lastRoundRobin, charged] = situation ?? [];
  return {
    type: "decided",
    request,
    job: job ?? undefined,
    decision: { ...decision, matchedRuleIds: [] },
    admission: admission ?? undefined,
    situation: counts && {
      counts,
      userSeatsHeld,
      recentRequests,
      lastRoundRobin: lastRoundRobin ?? undefined,
      charged: charged ?? undefined,
    },
  };
}

/** Starts and releases now say whose seats they were. */
function complete({ by, ...event }: OldEvent, at: number, held: Map<string, Held>): object[] {
  // It named no admission, and the slot that it freed is long past.
  if (event.type === "slotFreed") return [];
  const admission = held.get(event.id ?? "");
  if (admission === undefined) return [event];
  const { request, server, admittedAt, startedAt } = admission;
  const { vendor, feature, user, project, seats } = request;
  const holding = { vendor, feature, user, project, seats, server };
  if (event.type === "started") admission.startedAt = at;
  if (event.type === "started") return [{ ...event, holding }];
  if (event.type !== "released") return [event];
  held.delete(event.id as string);
  return [{ ...event, use: { holding, admittedAt, startedAt, neverCheckedOut: false } }];
}

/** Rewrites the journal in place and the snapshot as parts, and returns the row that will name those parts. */
export async function convertJournal(
  database: Database,
): Promise<{ seq: number; id: string; parts: number } | undefined> {
  const db = database.withTables<Tables>();
  const held = new Map<string, Held>();
  const page = db.selectFrom("live_journal").select(["seq", "at", "events"]).orderBy("seq").limit(PAGE_ROWS);
  for (
    let rows = await page.execute();
    rows.length > 0;
    rows = await page.where("seq", ">", rows.at(-1)?.seq ?? 0).execute()
  ) {
    for (const { seq, at, events } of rows) {
      const old: (OldEvent | OldDecision)[] = JSON.parse(events);
      const records = old.flatMap((event) =>
        Array.isArray(event) ? nameDecision(event, at, held) : complete(event, at, held),
      );
      await db
        .updateTable("live_journal")
        .set({ events: encode(records) })
        .where("seq", "=", seq)
        .execute();
    }
  }

  const stored = await db.selectFrom("live_snapshot").select("state").executeTakeFirst();
  if (stored === undefined) return undefined;
  const { seq, at, outcomes, pools, admissions }: OldSnapshot = JSON.parse(stored.state);
  const records = [
    { type: "totals", seq, at, outcomes, unhealthyServers: [] },
    ...pools.map((pool) => ({ type: "pool", ...pool })),
    ...admissions.map((admission) => ({ type: "admission", admission })),
  ];
  const id = "format-6";
  const parts = Math.ceil(records.length / PART_RECORDS);
  for (let part = 0; part < parts; part++) {
    const text = encode(records.slice(part * PART_RECORDS, (part + 1) * PART_RECORDS));
    await db.insertInto("live_snapshot_parts").values({ id, part, seq, records: text }).execute();
  }
  return { seq, id, parts };
}
