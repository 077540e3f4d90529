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
  type Validated,
  validate,
} from "@usher/engine";
import * as z from "zod";
import type { Draft, Guess } from "./guess-request.ts";
import { mockPool } from "./mock-pool.ts";

export const MOST_REQUESTS = 1000;
const LONGEST_GAP_MS = 86_400_000;
const USUAL_BURST = { least: 10, most: 100 };

type TimedRequest = SeatRequestInput & { atMs?: number };

/** A scenario for `/simulate` that shows a finding. Its last request is the one that matters. */
export interface Witness {
  start?: string;
  pools?: readonly Pool[];
  requests: readonly TimedRequest[];
}

export type RequestFields = Omit<SeatRequest, "seats"> & { seats: number | null };
export type MockServer = Omit<Server, "total" | "consumed"> & { total: number | null; consumed: number | null };

/** What the person has changed. All the rest follows the draft. */
export interface Choices {
  request?: Partial<RequestFields>;
  isBurst?: boolean;
  count?: number | null;
  gapMs?: number | null;
  /** Null is now. */
  at?: string | null;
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
  at: string | null;
  servers: MockServer[];
  /** Whether the servers are made up, for want of such a pool in the inventory. */
  isMadeUp: boolean;
  /** A witness's earlier requests, and how long before `at` they begin. */
  leadUp: { requests: readonly TimedRequest[]; ms: number };
}

export interface Scenario {
  start: string;
  timeZone: string;
  pools: [Pool];
  requests: (SeatRequestInput & { atMs: number })[];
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
    at: witness.start ? new Date(Date.parse(witness.start) + atMs).toISOString() : null,
  };
}

/** A third of the free seats, since in a full pool all rules look alike; or enough to pass what the draft counts. */
function usualBurst(pool: Pool, { request, leastBurst, fillsPool }: Guess): number {
  const free = pool.servers.reduce((sum, server) => sum + freeSeats(server), 0);
  const room = Math.floor(free / request.seats);
  const filling = fillsPool ? room : Math.min(USUAL_BURST.most, Math.round(room / 30) * 10);
  return Math.min(MOST_REQUESTS, Math.max(USUAL_BURST.least, leastBurst > 1 ? leastBurst + 3 : filling));
}

export function resolveSetup(
  choices: Choices,
  guess: Guess,
  inventory: readonly Pool[],
  draft: Draft | undefined,
): Setup {
  const { witness, isBurst = true, gapMs = 0, at = guess.at ?? null } = choices;
  const request = { ...guess.request, ...choices.request };
  const known = [...(witness?.pools ?? []), ...inventory].find(
    ({ vendor, feature }) => vendor === request.vendor && feature === request.feature,
  );
  const pool = known ?? mockPool(request, draft);
  const { count = usualBurst(pool, guess) } = choices;
  return {
    request,
    isBurst,
    count,
    gapMs,
    at,
    servers: pool.servers.map((server) => ({ ...server, ...choices.servers?.[serverKey(request, server)] })),
    isMadeUp: known === undefined,
    leadUp: { requests: witness?.requests.slice(0, -1) ?? [], ms: witness?.requests.at(-1)?.atMs ?? 0 },
  };
}

const setupSchema = z.object({
  request: seatRequestSchema,
  pool: poolSchema,
  count: z.int().min(1).max(MOST_REQUESTS),
  gapMs: z.int().min(0).max(LONGEST_GAP_MS),
  at: instantSchema,
});

/** Errors have the paths of `setupSchema`, such as `request.user` and `pool.servers.0.total`. */
export function scenarioOf(setup: Setup, now: number, timeZone: string, locale: Locale): Validated<Scenario> {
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
      gapMs: (setup.isBurst && setup.gapMs) || 0,
      at: setup.at ?? new Date(now).toISOString(),
    },
    locale,
  );
  if (!checked.ok) return checked;
  const { request, pool, count, gapMs, at } = checked.value;
  const { leadUp } = setup;
  const requests = [
    ...leadUp.requests.map((each) => ({ atMs: 0, ...each })),
    ...Array.from({ length: count }, (_, index) => ({ ...request, atMs: leadUp.ms + index * gapMs })),
  ];
  return {
    ok: true,
    value: { start: new Date(Date.parse(at) - leadUp.ms).toISOString(), timeZone, pools: [pool], requests },
  };
}
