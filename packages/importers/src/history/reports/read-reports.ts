import { addressOf, HOUR_MS, MINUTE_MS, PoolMap, type PoolName, poolLabel } from "@usher/engine";
import type { TextFile } from "../../files/text-file.ts";
import { countLines } from "../../lines.ts";
import { inventoryOf } from "../../status/inventory.ts";
import { type LocatedServer, locateServers, UNKNOWN_HOST } from "../../status/locate-servers.ts";
import { readSections } from "../../status/parse-status.ts";
import { ServerIndex } from "../../status/same-server.ts";
import { type ReportText, splitReports } from "../../status/split-reports.ts";
import { Warnings } from "../../warnings.ts";
import type { HistoryRequest, ReportSeries } from "../history.ts";
import type { Reading } from "../reading.ts";
import { commonMs, joinPeriods, type Period, usualInterval, watchedPeriods } from "./periods.ts";
import { ServerTrack } from "./server-track.ts";

interface SavedReport extends ReportText {
  file: TextFile;
  line: number;
  /** Undefined where its date cannot be read. */
  at: number | undefined;
}

export interface ReadReports {
  series: ReportSeries;
  watched: (PoolName & { periods: Period[]; fullMs: number })[];
  repeated: number;
}

/** Only the dates are read here, so that files in any order can be followed without holding all their checkouts. */
function findReports(files: readonly TextFile[], { zone }: Reading): SavedReport[] {
  const reports: SavedReport[] = [];
  for (const file of files) {
    let line = 1;
    let last = Number.NEGATIVE_INFINITY;
    for (const report of splitReports(file.text)) {
      const { reportedAt } = report;
      // A clock that goes back within the hour that autumn repeats has passed into its second reading.
      const at = reportedAt === undefined ? undefined : zone.instant(reportedAt, last);
      reports.push({ ...report, file, line, at });
      last = at ?? last;
      line += countLines(report.text);
    }
  }
  return reports.sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
}

const LISTS_FEATURES = /Feature usage info/i;
const FEWEST_SHORT_REPORTS = 3;

/** Whether they are of `lmstat -A`: no feature is ever listed as idle, while features often come and go. */
function omitIdleFeatures(reports: readonly SavedReport[]): boolean {
  if (reports.some(({ text }) => /Total of 0 licen[sc]es? in use/i.test(text))) return false;
  const counts = reports.flatMap(({ text }) => (LISTS_FEATURES.test(text) ? text.split("Users of ").length : []));
  const most = counts.reduce((a, b) => Math.max(a, b), 0);
  return counts.filter((count) => count < most).length >= Math.max(FEWEST_SHORT_REPORTS, counts.length / 10);
}

class Series {
  readonly tracks: ServerTrack[] = [];
  count = 0;
  unread = 0;
  repeated = 0;
  readonly #reading: Reading;
  readonly #omitsIdle: boolean;
  readonly #index = new ServerIndex<ServerTrack>();

  constructor(reading: Reading, omitsIdle: boolean) {
    this.#reading = reading;
    this.#omitsIdle = omitsIdle;
  }

  take({ text, file, line, at }: SavedReport): void {
    const { warnings, options } = this.#reading;
    const { wording } = warnings;
    warnings.file = file.name;
    const sections = readSections(text, warnings, line, []).servers;
    // What locating a server has to say would be said again for every report.
    for (const server of locateServers(sections, new Warnings(wording), file.answers?.server ?? options.server)) {
      const omitsIdle = this.#omitsIdle && LISTS_FEATURES.test(text);
      const failure = failureOf(server) ?? (server.features.length > 0 || omitsIdle ? undefined : wording.noFeatures);
      const problem = at === undefined ? (server.problem ?? wording.noReportTime) : failure;
      if (problem !== undefined) {
        this.unread++;
        warnings.add("ReportNotRead", wording.reportNotRead(line, problem), { line, text: "" });
      }
      if (at === undefined || (server.host === UNKNOWN_HOST && server.features.length === 0)) continue;
      const track = this.#trackOf(server);
      if (!track.take(at, server)) this.repeated++;
      else if (problem === undefined) this.count++;
      if (omitsIdle) track.takeUnlistedAsIdle(at, server);
    }
    warnings.file = "";
  }

  #trackOf(server: LocatedServer): ServerTrack {
    // A report that names its server only in its checkout lines names none while it is idle.
    const [only] = server.host === UNKNOWN_HOST && this.tracks.length === 1 ? this.tracks : [];
    const known = only ?? this.#index.find(server);
    if (known) return known;
    const track = new ServerTrack(server, this.#reading);
    this.tracks.push(track);
    this.#index.add(track);
    return track;
  }
}

function failureOf({ problem, features, downVendors }: LocatedServer): string | undefined {
  if (features.some(({ state }) => state !== "error")) return problem;
  return problem ?? features[0]?.problem ?? [...downVendors.values()][0];
}

/** The time that each pool's logged requests span. */
function loggedPeriods(logged: readonly HistoryRequest[]): PoolMap<Period> {
  const periods = new PoolMap<Period>();
  for (const request of logged) {
    const [from, to] = periods.get(request) ?? [request.atMs, request.atMs];
    periods.set(request, [Math.min(from, request.atMs), Math.max(to, request.atMs)]);
  }
  return periods;
}

/** Adds the checkouts in saved status reports to the demands. Where a log covers the same time, it tells more. */
export function readReports(files: readonly TextFile[], reading: Reading): ReadReports {
  const { demands, licences, warnings, options } = reading;
  const { wording } = warnings;
  const logged = loggedPeriods(demands.requests);
  const reports = findReports(files, reading);
  const omitsIdle = omitIdleFeatures(reports);
  if (omitsIdle) reading.assume(wording.assumedActiveOnly);
  const series = new Series(reading, omitsIdle);
  for (const report of reports) {
    series.take(report);
    reading.advance(report.text.length);
  }

  const inventory = new ServerIndex(options.pools?.flatMap(({ servers = [] }) => servers));
  const watched = new PoolMap<ReadReports["watched"][number]>();
  const full = new PoolMap<Period[][]>();
  const dropped = new Set<HistoryRequest>();
  const [unexplained, resized] = [new Set<string>(), new Set<string>()];
  let intervalMs = 0;
  for (const server of series.tracks) {
    const interval = usualInterval(server.times);
    intervalMs = Math.max(intervalMs, interval);
    const address = addressOf(inventory.find(server) ?? server);
    for (const track of server.features()) {
      track.finish();
      const named = { vendor: track.vendor ?? "", feature: track.latest.feature };
      // Nobody need be asked whose feature it is, if it was never used.
      const pool = named.vendor || track.requests.length > 0 ? licences.resolve(named) : licences.find(named.feature);
      const inLog = pool ? logged.get(pool) : undefined;
      for (const request of track.requests) {
        const isLogged = inLog && request.atMs > inLog[0] - MINUTE_MS && request.atMs <= inLog[1] + interval;
        if (!pool || isLogged) dropped.add(request);
        else Object.assign(request, { vendor: pool.vendor, feature: pool.feature, server: address });
      }
      if (!pool) continue;
      const { vendor, feature } = pool;
      Object.assign(track, { vendor, latest: { ...track.latest, feature } });
      const read = new Set(track.times);
      const failures = server.times.filter((at) => !read.has(at));
      const periods = watchedPeriods(track.times, failures, interval).concat(watched.get(pool)?.periods ?? []);
      const fullOnEach = [...(full.get(pool) ?? []), joinPeriods(track.fullAt.map((at) => [at, at + interval]))];
      full.set(pool, fullOnEach);
      const all = joinPeriods(inLog ? [...periods, inLog] : periods);
      watched.set(pool, { vendor, feature, periods: all, fullMs: commonMs([all, ...fullOnEach]) });
      if (track.hasUnexplained) unexplained.add(poolLabel(pool));
      if (track.totals.size > 1) resized.add(poolLabel(pool));
    }
  }
  if (dropped.size > 0) demands.requests = demands.requests.filter((request) => !dropped.has(request));
  licences.logged = [...licences.logged, ...watched.values()];
  reading.facts.add("clientHost");

  warnings.add("ReportInterval", wording.reportInterval(series.count, Math.round(intervalMs / MINUTE_MS)));
  const gaps = [...watched.values()].map(({ periods }) => gapsBetween(periods));
  const gapMs = gaps.reduce((most, gap) => Math.max(most, gap), 0);
  if (gapMs > 0 || series.unread > 0) warnings.add("Gaps", wording.gaps(series.unread, gapMs / HOUR_MS));
  if (unexplained.size > 0) warnings.add("UnexplainedSeats", wording.unexplainedSeats([...unexplained]));
  if (resized.size > 0) warnings.add("TotalChanged", wording.totalChanged([...resized]));
  const { pools, servers } = inventoryOf(
    series.tracks.map((server) => server.latest()),
    new Warnings(wording),
  );
  return {
    series: { reports: series.count, unread: series.unread, intervalMs, inventory: { pools, servers } },
    watched: [...watched.values()],
    repeated: series.repeated,
  };
}

function gapsBetween(periods: readonly Period[]): number {
  return periods.reduce((sum, [from], index) => sum + from - (periods[index - 1]?.[1] ?? from), 0);
}
