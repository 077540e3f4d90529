import { HOUR_MS } from "@usher/engine";
import { type TiedPool, tiedPools, withDrawnFeatures } from "../../status/drawn-features.ts";
import type { SeenCheckout } from "../../status/follow-checkouts.ts";
import type { LocatedServer } from "../../status/locate-servers.ts";
import { type Checkout, isPool, problemOf, type ReportedFeature } from "../../status/report.ts";
import { type ServerAddress, ServerIndex } from "../../status/same-server.ts";
import type { Reading } from "../reading.ts";
import { FeatureTrack } from "./feature-track.ts";

/** One server, from report to report. */
export class ServerTrack implements ServerAddress {
  readonly host: string;
  readonly port: number;
  readonly triad: string[] | undefined;
  /** Of its reports, whether or not they could be read. */
  readonly times: number[] = [];
  readonly #reading: Reading;
  readonly #first: LocatedServer;
  readonly #tied: TiedPool[];
  /** Two vendors may use one name. */
  readonly #byName = new Map<string, FeatureTrack[]>();

  constructor(first: LocatedServer, reading: Reading) {
    this.host = first.host;
    this.port = first.port;
    this.triad = first.triad;
    this.#first = first;
    this.#reading = reading;
    this.#tied = tiedPools(reading.options.pools ?? []).flatMap(({ servers, ...pool }) => {
      const own = new ServerIndex(servers).find(first);
      return own ? { ...pool, total: own.total } : [];
    });
  }

  features(): FeatureTrack[] {
    return [...this.#byName.values()].flat();
  }

  /** False if it tells nothing new, as where two files overlap. Reports come in the order of time. */
  take(at: number, report: LocatedServer): boolean {
    let isNew = this.times.at(-1) !== at;
    if (isNew) this.times.push(at);
    const listed = new Map<string, number>();
    for (const feature of this.#tied.length > 0 ? withDrawnFeatures(report.features, this.#tied) : report.features) {
      const place = listed.get(feature.feature) ?? 0;
      listed.set(feature.feature, place + 1);
      if (!isPool(feature) || problemOf(report, feature) !== undefined) continue;
      const track = this.#trackOf(feature, place);
      if (track.times.at(-1) === at) continue;
      const lines = feature.checkouts.filter(({ seats }) => seats > 0);
      track.take(
        at,
        feature,
        lines.map((line) => this.#seen(line, at)),
      );
      isNew = true;
    }
    return isNew;
  }

  /** For `lmstat -A`, which leaves out the features that are idle. Follows `take` of the same report. */
  takeUnlistedAsIdle(at: number, report: LocatedServer): void {
    for (const track of this.features()) {
      const idle = { ...track.latest, vendor: track.vendor, used: 0, reservations: [] };
      const isListed = track.times.at(-1) === at || report.features.some(({ feature }) => feature === idle.feature);
      if (!isListed && problemOf(report, idle) === undefined) track.take(at, idle, []);
    }
  }

  /** Each feature as it was last read. */
  latest(): LocatedServer {
    const features = this.features().map(({ latest, vendor }) => ({ ...latest, vendor }));
    const last = this.times.at(-1) ?? 0;
    const reportedAt = last + this.#reading.zone.offsetAt(last);
    return { ...this.#first, problem: undefined, downVendors: new Map(), reportedAt, features };
  }

  #seen({ start, user, host, seats, handle, printedStart }: Checkout, at: number): SeenCheckout {
    const { zone } = this.#reading;
    const wall = start === undefined ? undefined : Date.parse(`${start}Z`);
    // In the hour that autumn repeats, the later reading, unless that is still to come.
    const later = wall && zone.instant(wall, at - HOUR_MS);
    const startedAtMs = wall && later && later > at ? zone.instant(wall) : later;
    return { user, host, seats, handle, printedStart, startedAtMs };
  }

  /** `place` counts the features of the same name above it in its report. */
  #trackOf(feature: ReportedFeature, place: number): FeatureTrack {
    const tracks = this.#byName.get(feature.feature) ?? [];
    this.#byName.set(feature.feature, tracks);
    const same = feature.vendor === null ? undefined : tracks.find(({ vendor }) => vendor === feature.vendor);
    if (same) return same;
    const byPlace = tracks[place];
    if (byPlace && (byPlace.vendor === null || feature.vendor === null)) return byPlace;
    const track = new FeatureTrack(feature, this.#reading.demands);
    tracks.push(track);
    return track;
  }
}
