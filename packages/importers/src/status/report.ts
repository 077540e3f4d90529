import { DAY_MS, type Draw, type Expiry, type LicenceManager } from "@usher/engine/basics";
import { formatWallTime, midnight, timeOfDay, type WallTime } from "../time/wall-time.ts";
import { addExpiry } from "./expiries.ts";

export interface Checkout {
  user: string;
  host: string;
  seats: number;
  /** The server's own number for it, which is used again after a check-in. */
  handle: string;
  /** As `10/20 14:12`. */
  printedStart: string;
  /** On the report's own clock. Absent when the report has no date to take the year from. */
  start?: string;
}

export const RESERVATION_KINDS = ["user", "group", "host", "host_group", "project", "display", "internet"] as const;

/** Seats that a RESERVE line holds and nobody uses. A group is one of the options file. RLM does not say for whom. */
export interface IdleReservation {
  seats: number;
  kind: (typeof RESERVATION_KINDS)[number] | "unknown";
  name: string;
}

export interface ReportedFeature {
  vendor: string | null;
  feature: string;
  /** `uncounted` and `error` leave `total` and `used` at 0, where they mean nothing. */
  state: "counted" | "uncounted" | "error";
  total: number;
  /** Idle reservations included. */
  used: number;
  problem?: string;
  /** Its licence lines are all of the kind that adds to others, which may be in another file. */
  mayAdd?: boolean;
  /** Where the text tells of a suite, tokens or a group. An uncounted feature that draws is a pool all the same. */
  draws?: Draw[];
  checkouts: Checkout[];
  reservations: IdleReservation[];
  /** With seats where the source lists them all, and then empty for permanent ones. Absent where it shows no date. */
  expiries?: Expiry[];
  /** Every seat is checked out, so none has a date before those shown. */
  showsEverySeat?: boolean;
}

export interface ReportedServer {
  /** Undefined where the text is a part of a report that does not name its server. */
  host: string | undefined;
  port: number | undefined;
  triad?: string[];
  manager: LicenceManager;
  /** Licences tell the seats that are issued, but neither those in use nor whether the server is up. */
  source: "status" | "licences";
  /** The first of the licence files that it was read from. */
  licenceFile?: { name: string; hasServerLine: boolean };
  reportedAt?: WallTime;
  /** Why the server as a whole is down. */
  problem?: string;
  /** The vendor daemons that it lists. */
  vendors: Set<string>;
  /** Why each vendor daemon that is down is so. */
  downVendors: Map<string, string>;
  features: ReportedFeature[];
}

export function emptyServer(manager: LicenceManager, source: ReportedServer["source"] = "status"): ReportedServer {
  return {
    host: undefined,
    port: undefined,
    manager,
    source,
    vendors: new Set(),
    downVendors: new Map(),
    features: [],
  };
}

/** Gives a server one entry for each feature, however many licences of it a report lists. */
export class FeatureList {
  readonly server: ReportedServer;
  readonly #byName = new Map<string, ReportedFeature>();

  constructor(server: ReportedServer) {
    this.server = server;
  }

  /** It is in error until it is given seats. */
  get(vendor: string | null, feature: string): ReportedFeature {
    const known = this.#byName.get(`${vendor} ${feature}`);
    if (known) return known;
    const entry: ReportedFeature = {
      vendor,
      feature,
      state: "error",
      total: 0,
      used: 0,
      checkouts: [],
      reservations: [],
    };
    this.#byName.set(`${vendor} ${feature}`, entry);
    this.server.features.push(entry);
    if (vendor !== null) this.server.vendors.add(vendor);
    return entry;
  }
}

/** Adds one licence. One without a total makes the feature uncounted. `expires` is null for a permanent one. */
export function addSeats(
  feature: ReportedFeature,
  total: number | undefined,
  used: number,
  expires?: string | null,
): void {
  if (feature.state !== "uncounted") feature.state = total === undefined ? "uncounted" : "counted";
  feature.total += total ?? 0;
  feature.used += used;
  if (expires !== undefined) feature.expiries = addExpiry(feature.expiries, expires, total ?? 0);
}

export function seatsOf(lines: readonly { seats: number }[]): number {
  return lines.reduce((sum, { seats }) => sum + seats, 0);
}

export function portNumber(text: string | undefined): number | undefined {
  const port = Number(text);
  return Number.isInteger(port) && port >= 1 && port <= 65_535 ? port : undefined;
}

/** Whether it has seats to share: its own, or those that it draws. */
export function isPool({ state, draws }: ReportedFeature): boolean {
  return state === "counted" || (state === "uncounted" && draws !== undefined);
}

/** Why a feature's counts cannot be trusted, if they cannot. */
export function problemOf(server: ReportedServer, feature: ReportedFeature): string | undefined {
  return server.problem ?? server.downVendors.get(feature.vendor ?? "") ?? feature.problem;
}

const START = /(\d{1,2})\/(\d{1,2}) +(\d{1,2}):(\d\d)/;
const LONGEST_LEAP_GAP = 8;

/** Checkouts carry no year: theirs is the latest that does not put them after the report. */
function withYear(parts: RegExpExecArray, reportedAt: WallTime): string | undefined {
  // The server's clock may be up to a day ahead of the clock of the host that asked.
  const latest = reportedAt + DAY_MS;
  const latestYear = new Date(latest).getUTCFullYear();
  for (let year = latestYear; year >= latestYear - LONGEST_LEAP_GAP; year--) {
    const day = midnight(year, Number(parts[1]), Number(parts[2]));
    if (day !== undefined && day <= latest) return formatWallTime(day + timeOfDay(Number(parts[3]), Number(parts[4])));
  }
  return undefined;
}

export function checkoutStart(
  text: string,
  reportedAt: WallTime | undefined,
): Pick<Checkout, "printedStart" | "start"> {
  const parts = START.exec(text);
  return { printedStart: parts?.[0] ?? "", start: parts && reportedAt ? withYear(parts, reportedAt) : undefined };
}
