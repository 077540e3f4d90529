import { DAY_MS } from "../time.ts";

/** The polls of an `other` are pushed as JSON. */
export const LICENCE_MANAGERS = ["flexlm", "rlm", "lmx", "dsls", "lsdyna", "other"] as const;
export type LicenceManager = (typeof LICENCE_MANAGERS)[number];

/** What a decision reads of a server. */
export interface ServerState {
  id: string;
  host: string;
  port: number;
  total: number;
  consumed: number;
  reserved: number;
  healthy: boolean;
  limit?: number;
  costPerSeatHour?: number;
  manager?: LicenceManager;
}

/** How long before seats expire that Usher warns of it. */
export const EXPIRY_WARNING_MS = 60 * DAY_MS;

export interface Expiry {
  /** As `2028-06-30`. */
  date: string;
  /** Absent where the source did not say how many. */
  seats?: number;
}

/** What a server without a count of its own is taken to have. */
export const UNCOUNTED = 2_147_483_647;

/** As the inventory has it. */
export interface Server extends Omit<ServerState, "total"> {
  /** Only in a pool that draws on others may it be left out. The server then has no count of its own. */
  total?: number;
  costPerSeatHour: number;
  /** What a prepaid seat costs to renew. */
  pricePerSeatYear?: number;
  /** The `host:port` of each member, where this server is a FlexLM triad. */
  triad?: string[];
  /** When the status report that gave its counts was made, in the server's own time, as `2027-03-01T09:05`. */
  reportedAt?: string;
  /** Permanent seats have none. */
  expiries?: Expiry[];
}

export interface PoolName {
  vendor: string;
  feature: string;
}

/** For each seat of a pool, so many seats of the same vendor's other pool, on the same server. */
export interface Draw {
  feature: string;
  seats: number;
}

/** As `10 × units + 1 × gpu`, in any language. */
export function drawsText(draws: readonly { feature: string; seats: number | null }[]): string {
  return draws.map(({ feature, seats }) => `${seats ?? 1} × ${feature}`).join(" + ");
}

export interface Pool extends PoolName {
  servers: Server[];
  draws?: Draw[];
}

/** As a ledger has it. */
export interface CountedServer extends Server {
  total: number;
}

/** Its own seats, which are none where it only draws on another pool's. */
export function ownSeats({ total }: Pick<Server, "total">): number {
  return total ?? 0;
}

type Seats = Pick<Server, "total" | "consumed" | "reserved" | "limit">;

export function poolLabel({ vendor, feature }: PoolName): string {
  return `${vendor}:${feature}`;
}

export function isSamePool(a: PoolName, b: PoolName): boolean {
  return a.vendor === b.vendor && a.feature === b.feature;
}

export function addressOf({ host, port }: Pick<ServerState, "host" | "port">): string {
  return `${host}:${port}`;
}

/** The address in the form in which a search may hold it: `host:port`, or `port@host` as licence tools write it. */
export function addressAsIn(search: string, server: Pick<ServerState, "host" | "port">): string {
  return /[@＠]/.test(search) ? `${server.port}@${server.host}` : addressOf(server);
}

export function usedSeats(server: Seats): number {
  return server.consumed + server.reserved;
}

export function freeSeats(server: Seats): number {
  return Math.max(0, (server.total ?? UNCOUNTED) - usedSeats(server));
}

/** The most seats that may be in use at once. */
export function capacity(server: Seats): number {
  return Math.min(server.total ?? UNCOUNTED, server.limit ?? UNCOUNTED);
}

export function headroom(server: Seats): number {
  return Math.max(0, capacity(server) - usedSeats(server));
}

/** Multiplies first, so that 29 of 50 is exactly 58. */
export function saturationPct(used: number, total: number): number {
  return total === 0 ? 100 : (used * 100) / total;
}

export interface PoolSums {
  total: number;
  used: number;
  free: number;
}

export function sumHealthy(servers: readonly ServerState[]): PoolSums {
  const sums = { total: 0, used: 0, free: 0 };
  for (const server of servers) {
    if (!server.healthy) continue;
    sums.total += server.total;
    sums.used += usedSeats(server);
    sums.free += freeSeats(server);
  }
  return sums;
}
