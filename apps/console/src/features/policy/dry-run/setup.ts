import {
  addressOf,
  DAY_MS,
  drawsOnServer,
  freeSeats,
  instantSchema,
  isSamePool,
  type Locale,
  MINUTE_MS,
  ownSeats,
  type Pool,
  type PoolName,
  poolLabel,
  poolSchema,
  poolsByName,
  type SeatRequest,
  type SeatRequestInput,
  type Server,
  type SpentAmount,
  seatRequestSchema,
  spentSchema,
  usedSeats,
  type Validated,
  validate,
} from "@usher/engine";
import * as z from "zod";
import type { Guess } from "./guess-request.ts";
import { mockPool } from "./mock-pool.ts";
import { type SpentField, type SpentSoFar, spendingFactsOf, spentFields } from "./spent.ts";
import type { TriedDraft } from "./tried-draft.ts";

export const MOST_REQUESTS = 1000;
const LONGEST_GAP_MS = DAY_MS;
export const USUAL_RUN_MINUTES = 30;
const LONGEST_RUN_MINUTES = 7 * 24 * 60;
const SOMEONE_ELSE = { user: "someone-else", groups: [], queue: "", project: "another-project" };
const USUAL_BURST = { least: 10, most: 100 };

type TimedRequest = SeatRequestInput & { atMs?: number; durationMs?: number };

/** A scenario for `/simulate` that shows a finding. Its last request is the one that matters. */
export interface Witness {
  start?: string;
  timeZone?: string;
  pools?: readonly Pool[];
  spent?: readonly SpentAmount[];
  requests: readonly TimedRequest[];
}

export type RequestFields = Omit<SeatRequest, "seats"> & { seats: number | null };
export type MockServer = Omit<Server, "total" | "consumed"> & { total?: number | null; consumed: number | null };
export type MockPool = Omit<Pool, "servers"> & { servers: MockServer[] };

/** What the live server has now, as far as it is known yet. */
interface LiveCounts {
  pools?: readonly Pool[];
  spent?: SpentSoFar;
}

/** What the person has changed. All the rest follows the draft. */
export interface Choices {
  request?: Partial<RequestFields>;
  isBurst?: boolean;
  count?: number | null;
  gapMs?: number | null;
  waits?: boolean;
  runMinutes?: number | null;
  othersCount?: number | null;
  /** Null is now. */
  at?: string | null;
  heldNow?: boolean;
  /** By pool label and address. */
  servers?: Record<string, Partial<MockServer>>;
  /** By the key of a `SpentField`. */
  spent?: Record<string, number | null>;
  witness?: Witness;
}

/** The dry run as its controls show it. */
export interface Setup {
  request: RequestFields;
  isBurst: boolean;
  count: number | null;
  gapMs: number | null;
  /** Whether a job that finds no seat joins the queue. Each job then runs for `runMinutes`. */
  waits: boolean;
  runMinutes: number | null;
  /** Requests from someone else that join the queue behind the burst. */
  othersCount: number | null;
  at: string | null;
  timeZone: string;
  /** The one that is asked for, and then those that it draws on. */
  pools: MockPool[];
  spent: SpentField[];
  /** Whether the servers start as they are now, with their jobs and desktops. Undefined where that would change nothing. */
  heldNow?: boolean;
  /** Whether the servers are made up, for want of such a pool in the inventory. */
  isMadeUp: boolean;
  /** A witness's earlier requests, and how long before `at` they begin. */
  leadUp: { requests: readonly TimedRequest[]; ms: number; pools: readonly Pool[] };
}

export interface Scenario {
  start: string;
  timeZone: string;
  waiting: boolean;
  heldNow: boolean;
  /** The pool that is asked for comes first. Then come those that it draws on, and any that a witness brings. */
  pools: [Pool, ...Pool[]];
  spent: SpentAmount[];
  requests: (TimedRequest & { atMs: number })[];
}

export function serverKey(pool: PoolName, server: MockServer): string {
  return `${poolLabel(pool)} ${addressOf(server)}`;
}

export function choicesFromWitness(witness: Witness): Choices {
  const {
    vendor = "",
    feature = "",
    user = "",
    clientHost = "",
    clientAddress,
    seats = 1,
    groups = [],
    queue = "",
    project = "",
    atMs = 0,
  } = witness.requests.at(-1) ?? {};
  return {
    witness,
    request: { vendor, feature, user, clientHost, clientAddress, seats, groups, queue, project },
    isBurst: false,
    waits: false,
    at: witness.start ? new Date(Date.parse(witness.start) + atMs).toISOString() : null,
  };
}

/** A third of the free seats, since in a full pool all rules look alike; or enough to pass what the draft counts. */
function usualBurst(
  pool: Pool,
  drawn: readonly Pool[],
  guess: Guess,
): Record<"seats" | "count" | "othersCount", number> {
  const byName = poolsByName(drawn);
  const freeOn = (own: Server): number => {
    const draws = drawsOnServer(pool, addressOf(own), byName);
    return Math.min(
      freeSeats(own),
      ...draws.map(({ seats, server }) => (server ? Math.floor(freeSeats(server) / seats) : 0)),
    );
  };
  const sum = (count: (server: Server) => number): number =>
    pool.servers.reduce((seats, server) => seats + (server.healthy ? count(server) : 0), 0);
  const free = sum(freeOn);
  const toReach = guess.fillsPool ? free : guess.leastSeats(sum(ownSeats));
  // In a large pool the jobs are larger too, so that the burst can reach that many seats and still be read.
  const seats = Math.max(guess.request.seats, Math.ceil(toReach / USUAL_BURST.most));
  const least = Math.max(guess.leastBurst, Math.ceil(toReach / seats));
  if (guess.lendsSeats) return { seats, count: Math.min(MOST_REQUESTS, least * 2), othersCount: Math.ceil(least / 5) };
  const beyond = guess.makesJobsWait ? Math.max(3, Math.ceil(least / 2)) : guess.fillsPool ? 0 : 3;
  const count = least > 1 ? least + beyond : Math.min(USUAL_BURST.most, Math.round(free / seats / 30) * 10);
  return { seats, count: Math.min(MOST_REQUESTS, Math.max(USUAL_BURST.least, count)), othersCount: 0 };
}

export function askedRequest(choices: Choices, guess: Guess): RequestFields {
  return { ...guess.request, ...choices.request };
}

function differsFromSaved(now: readonly Pool[], saved: readonly Pool[]): boolean {
  const state = (pools: readonly Pool[]): string =>
    pools
      .flatMap(({ servers }) => servers)
      .map((each) => [each.total, usedSeats(each), each.healthy])
      .join();
  return state(now) !== state(saved);
}

export function resolveSetup(
  choices: Choices,
  guess: Guess,
  inventory: readonly Pool[],
  draft: TriedDraft | undefined,
  timeZone: string,
  now: LiveCounts = {},
): Setup {
  const { witness, isBurst = true, gapMs = 0, at = guess.at ?? null } = choices;
  const { waits = guess.makesJobsWait, runMinutes = USUAL_RUN_MINUTES } = choices;
  const asked = askedRequest(choices, guess);
  const find = (name: PoolName): Pool | undefined =>
    witness?.pools?.find((each) => isSamePool(each, name)) ?? inventory.find((each) => isSamePool(each, name));
  const known = find(asked);
  const pool = known ?? mockPool(asked, draft);
  const drawn = (pool.draws ?? []).flatMap(({ feature }) => find({ vendor: pool.vendor, feature }) ?? []);
  const saved = [pool, ...drawn];
  const usual = usualBurst(pool, drawn, guess);
  const request = { ...asked, ...(isBurst && { seats: usual.seats }), ...choices.request };
  const { count = usual.count, othersCount = usual.othersCount } = choices;
  const heldNow = now.pools && differsFromSaved(now.pools, saved) ? (choices.heldNow ?? true) : undefined;
  const pools = saved.map((each, index) => ({
    ...each,
    servers: ((heldNow && now.pools?.[index]) || each).servers.map((server) => ({
      ...server,
      ...choices.servers?.[serverKey(each, server)],
    })),
  }));
  const soFar = {
    facts: [...spendingFactsOf(draft), ...(now.spent?.facts ?? []), ...(witness?.spent ?? []).map(({ fact }) => fact)],
    spent: (witness ? witness.spent : now.spent?.spent) ?? [],
  };
  return {
    request,
    isBurst,
    count,
    gapMs,
    waits,
    runMinutes,
    othersCount,
    at,
    timeZone: witness?.timeZone ?? timeZone,
    heldNow,
    pools,
    spent: spentFields(soFar, request, pools, choices.spent),
    isMadeUp: known === undefined,
    leadUp: {
      requests: witness?.requests.slice(0, -1) ?? [],
      ms: witness?.requests.at(-1)?.atMs ?? 0,
      pools: witness?.pools?.filter((other) => !saved.some((each) => isSamePool(each, other))) ?? [],
    },
  };
}

const setupSchema = z.object({
  request: seatRequestSchema,
  pools: z.tuple([poolSchema], poolSchema),
  spent: spentSchema,
  count: z.int().min(1).max(MOST_REQUESTS),
  othersCount: z.int().min(0).max(MOST_REQUESTS),
  gapMs: z.int().min(0).max(LONGEST_GAP_MS),
  runMinutes: z.number().min(0.1).max(LONGEST_RUN_MINUTES).optional(),
  at: instantSchema,
});

/** Errors have the paths of `setupSchema`, such as `request.user` and `pools.0.servers.0.total`. */
export function toScenario(setup: Setup, now: number, locale: Locale): Validated<Scenario> {
  const { seats, clientAddress } = setup.request;
  const filled = (server: MockServer): Server => ({
    ...server,
    total: server.total ?? undefined,
    consumed: server.consumed ?? 0,
  });
  const checked = validate(
    setupSchema,
    {
      request: { ...setup.request, seats: seats ?? 1, clientAddress: clientAddress || undefined },
      pools: setup.pools.map((pool) => ({ ...pool, servers: pool.servers.map(filled) })),
      spent: setup.spent.map(({ spender, amount }) => ({ ...spender, amount: amount ?? 0 })),
      count: setup.isBurst ? (setup.count ?? undefined) : 1,
      othersCount: (setup.isBurst && setup.waits ? setup.othersCount : null) ?? 0,
      gapMs: (setup.isBurst && setup.gapMs) || 0,
      runMinutes: setup.waits ? (setup.runMinutes ?? USUAL_RUN_MINUTES) : undefined,
      at: setup.at ?? new Date(now).toISOString(),
    },
    locale,
  );
  if (!checked.ok) return checked;
  const { request, pools, spent, count, othersCount, gapMs, runMinutes, at } = checked.value;
  const { leadUp, timeZone, waits: waiting } = setup;
  const job = { ...request, ...(runMinutes && { durationMs: Math.round(runMinutes * MINUTE_MS) }) };
  const requests = [
    ...leadUp.requests.map((each) => ({ atMs: 0, ...each })),
    ...Array.from({ length: count + othersCount }, (_, index) => ({
      ...job,
      ...(index >= count && SOMEONE_ELSE),
      atMs: leadUp.ms + index * gapMs,
    })),
  ];
  return {
    ok: true,
    value: {
      start: new Date(Date.parse(at) - leadUp.ms).toISOString(),
      timeZone,
      waiting,
      heldNow: setup.heldNow ?? false,
      pools: [...pools, ...leadUp.pools],
      spent: spent.filter(({ amount }) => amount > 0),
      requests,
    },
  };
}
