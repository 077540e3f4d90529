import { MINUTE_MS, NOBODY } from "@usher/engine";
import { checkoutKey, followCheckouts, type SeenCheckout } from "../../status/follow-checkouts.ts";
import { type ReportedFeature, seatsOf } from "../../status/report.ts";
import { AN_INSTANT, type Demands } from "../demands.ts";
import { type HistoryRequest, UNKNOWN } from "../history.ts";

/** Seats that no line explains are followed one by one up to this many. The rest, as of tokens, are one checkout. */
const MOST_SINGLE_SEATS = 100;

interface OpenCheckout extends SeenCheckout {
  request: HistoryRequest;
}

const isUnexplained = ({ handle }: SeenCheckout): boolean => handle === undefined;

function unexplained(seats: number): SeenCheckout[] {
  const count = Math.min(seats, MOST_SINGLE_SEATS);
  return Array.from({ length: count }, (_, index) => ({
    user: NOBODY,
    host: NOBODY,
    seats: index === 0 ? seats - count + 1 : 1,
  }));
}

/** Lines add up to more than is in use where a user's checkouts share seats, so each user's later lines go first. */
function withoutShared(lines: readonly SeenCheckout[], inUse: number): SeenCheckout[] {
  const users = new Set<string>();
  const firsts = new Set(lines.filter(({ user }) => !users.has(user) && users.add(user)));
  let room = inUse;
  return [...firsts, ...lines.filter((line) => !firsts.has(line))].flatMap((line) => {
    const seats = Math.min(line.seats, room);
    room -= seats;
    return seats > 0 ? { ...line, seats } : [];
  });
}

/** One feature on one server, from report to report. */
export class FeatureTrack {
  /** Null until a report tells, which `lmstat` may not while the feature is idle. */
  vendor: string | null = null;
  /** They get their pool and server once every report is read. */
  readonly requests: HistoryRequest[] = [];
  /** Of the reports that could be read. */
  readonly times: number[] = [];
  /** Those of them that showed every seat in use. */
  readonly fullAt: number[] = [];
  readonly totals = new Set<number>();
  latest: ReportedFeature;
  hasUnexplained = false;
  readonly #demands: Demands;
  #open: OpenCheckout[] = [];

  constructor(first: ReportedFeature, demands: Demands) {
    this.latest = first;
    this.#demands = demands;
  }

  /** `at` is later than that of every report before. */
  take(at: number, feature: ReportedFeature, lines: SeenCheckout[]): void {
    const lastAt = this.times.at(-1);
    const before = lastAt === undefined ? undefined : { at: lastAt, checkouts: this.#open };
    const inUse = Math.max(0, feature.used - seatsOf(feature.reservations));
    const { kept, ended, begun } = followCheckouts(before, { at, checkouts: this.#addingUpTo(inUse, lines) });
    for (const { checkout, endMs } of ended) checkout.request.durationMs = endMs - checkout.request.atMs;
    for (const { checkout, startMs } of begun) {
      const request = this.#request(checkout, startMs);
      const isAsPrinted = Math.abs(startMs - (checkout.startedAtMs ?? Infinity)) <= MINUTE_MS;
      if (!isAsPrinted) this.#demands.startedBy.set(request, at);
      kept.push({ ...checkout, request });
    }
    this.#open = kept;
    this.times.push(at);
    if (feature.state === "counted" && inUse >= feature.total) this.fullAt.push(at);
    this.totals.add(feature.total);
    this.vendor ??= feature.vendor;
    this.latest = { ...feature, checkouts: [], expiries: feature.expiries ?? this.latest.expiries };
  }

  /** Nothing is counted after the last report. */
  finish(): void {
    const end = (this.times.at(-1) ?? 0) + AN_INSTANT;
    for (const { request } of this.#open) request.durationMs = end - request.atMs;
  }

  /** The stated count decides. Where lines are missing, as in a report that was cut short, known checkouts go on. */
  #addingUpTo(inUse: number, lines: SeenCheckout[]): SeenCheckout[] {
    let missing = inUse - seatsOf(lines);
    if (missing <= 0) return missing === 0 ? lines : withoutShared(lines, inUse);
    const shown = new Set(lines.map(checkoutKey));
    const unexplainedBefore = seatsOf(this.#open.filter(isUnexplained));
    const goingOn = this.#open.filter((known) => {
      if (isUnexplained(known) || known.seats > missing - unexplainedBefore || shown.has(checkoutKey(known)))
        return false;
      missing -= known.seats;
      return true;
    });
    this.hasUnexplained ||= missing > 0;
    return [...lines, ...goingOn, ...unexplained(missing)];
  }

  #request({ user, host, seats }: SeenCheckout, atMs: number): HistoryRequest {
    const demands = this.#demands;
    const names = { user: demands.name(user || UNKNOWN), clientHost: demands.name(host || UNKNOWN) };
    const request = demands.add({ atMs, vendor: "", feature: "", ...names, seats, durationMs: AN_INSTANT, server: "" });
    this.requests.push(request);
    return request;
  }
}
