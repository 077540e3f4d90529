import {
  addressOf,
  freeSeats,
  instantSchema,
  type Locale,
  type Pool,
  poolLabel,
  poolSchema,
  type SeatRequest,
  type SeatRequestInput,
  type Server,
  seatRequestSchema,
  usedSeats,
  type Validated,
  validate,
} from "@usher/engine";
import * as z from "zod";
import type { Guess } from "./guess-request.ts";
import { mockPool } from "./mock-pool.ts";
import type { TriedDraft } from "./tried-draft.ts";

export const MOST_REQUESTS = 1000;
const LONGEST_GAP_MS = 86_400_000;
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
  requests: readonly TimedRequest[];
}

export type RequestFields = Omit<SeatRequest, "seats"> & { seats: number | null };
export type MockServer = Omit<Server, "total" | "consumed"> & { total?: number | null; consumed: number | null };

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
  servers: MockServer[];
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
  /** The pool that is asked for comes first. A witness may bring others. */
  pools: [Pool, ...Pool[]];
  requests: (TimedRequest & { atMs: number })[];
}

export function serverKey(request: RequestFields, server: MockServer): string {
  return `${poolLabel(request)} ${addressOf(server)}`;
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
function usualBurst(pool: Pool, guess: Guess): Record<"seats" | "count" | "othersCount", number> {
  const sum = (count: (server: Server) => number): number =>
    pool.servers.reduce((seats, server) => seats + (server.healthy ? count(server) : 0), 0);
  const free = sum(freeSeats);
  const toReach = guess.fillsPool ? free : guess.leastSeats(sum(({ total = 0 }) => total));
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

function differsFromSaved(now: Pool, saved: Pool): boolean {
  const state = ({ servers }: Pool): string =>
    servers.map((each) => [each.total, usedSeats(each), each.healthy]).join();
  return state(now) !== state(saved);
}

export function resolveSetup(
  choices: Choices,
  guess: Guess,
  inventory: readonly Pool[],
  draft: TriedDraft | undefined,
  timeZone: string,
  poolNow?: Pool,
): Setup {
  const { witness, isBurst = true, gapMs = 0, at = guess.at ?? null } = choices;
  const { waits = guess.makesJobsWait, runMinutes = USUAL_RUN_MINUTES } = choices;
  const asked = askedRequest(choices, guess);
  const isAsked = ({ vendor, feature }: Pool): boolean => vendor === asked.vendor && feature === asked.feature;
  const known = witness?.pools?.find(isAsked) ?? inventory.find(isAsked);
  const pool = known ?? mockPool(asked, draft);
  const usual = usualBurst(pool, guess);
  const request = { ...asked, ...(isBurst && { seats: usual.seats }), ...choices.request };
  const { count = usual.count, othersCount = usual.othersCount } = choices;
  const heldNow = poolNow && differsFromSaved(poolNow, pool) ? (choices.heldNow ?? true) : undefined;
  const { servers } = heldNow && poolNow ? poolNow : pool;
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
    servers: servers.map((server) => ({ ...server, ...choices.servers?.[serverKey(request, server)] })),
    isMadeUp: known === undefined,
    leadUp: {
      requests: witness?.requests.slice(0, -1) ?? [],
      ms: witness?.requests.at(-1)?.atMs ?? 0,
      pools: witness?.pools?.filter((other) => !isAsked(other)) ?? [],
    },
  };
}

const setupSchema = z.object({
  request: seatRequestSchema,
  pool: poolSchema,
  count: z.int().min(1).max(MOST_REQUESTS),
  othersCount: z.int().min(0).max(MOST_REQUESTS),
  gapMs: z.int().min(0).max(LONGEST_GAP_MS),
  runMinutes: z.number().min(0.1).max(LONGEST_RUN_MINUTES).optional(),
  at: instantSchema,
});

/** Errors have the paths of `setupSchema`, such as `request.user` and `pool.servers.0.total`. */
export function toScenario(setup: Setup, now: number, locale: Locale): Validated<Scenario> {
  const { vendor, feature, seats, clientAddress } = setup.request;
  const servers = setup.servers.map((server) => ({
    ...server,
    total: server.total ?? undefined,
    consumed: server.consumed ?? 0,
  }));
  const checked = validate(
    setupSchema,
    {
      request: { ...setup.request, seats: seats ?? 1, clientAddress: clientAddress || undefined },
      pool: { vendor, feature, servers },
      count: setup.isBurst ? (setup.count ?? undefined) : 1,
      othersCount: (setup.isBurst && setup.waits ? setup.othersCount : null) ?? 0,
      gapMs: (setup.isBurst && setup.gapMs) || 0,
      runMinutes: setup.waits ? (setup.runMinutes ?? USUAL_RUN_MINUTES) : undefined,
      at: setup.at ?? new Date(now).toISOString(),
    },
    locale,
  );
  if (!checked.ok) return checked;
  const { request, pool, count, othersCount, gapMs, runMinutes, at } = checked.value;
  const { leadUp, timeZone, waits: waiting } = setup;
  const job = { ...request, ...(runMinutes && { durationMs: Math.round(runMinutes * 60_000) }) };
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
      pools: [pool, ...leadUp.pools],
      requests,
    },
  };
}
