import { type Draw, drawsText, type Expiry, LIMITS } from "@usher/engine";
import { ImportError } from "../import-error.ts";
import type { Warnings } from "../warnings.ts";
import { addExpiry } from "./expiries.ts";
import type { ReportedFeature } from "./report.ts";

/** A package makes many of one line. */
const MOST_LICENCES = 1_000_000;

/** One line of a licence file, or one row of `lmstat -i`. Dates are as `2028-06-30`. */
export interface Licence {
  vendor: string;
  feature: string;
  /** 0 for an uncounted licence. */
  seats: number;
  /** What a checkout takes as well, or with no seats of its own, instead. */
  draws?: Draw[];
  /** Null for a permanent one. */
  expires: string | null;
  starts?: string;
  /** It would add its seats to those of another file. */
  mayAdd?: boolean;
}

/** A server takes a checkout from any one of a feature's licences, which `draws` can say only where all draw alike. */
function drawsOf(licences: readonly Licence[], warnings: Warnings): Draw[] | undefined {
  const [first] = licences;
  if (!first || !licences.some(({ draws }) => draws)) return undefined;
  const source = ({ draws, feature }: Licence): string => (draws ? drawsText(draws) : feature);
  const sources = [...new Set(licences.map(source))];
  if (sources.length === 1) return first.draws;
  warnings.add("Draws", warnings.wording.severalSources(first.feature, sources));
  return licences.some(({ seats }) => seats > 0) ? undefined : first.draws;
}

/** A token may be defined by another, while a pool that is drawn on draws on none. Gives each draw's end. */
function flattenDraws(features: readonly ReportedFeature[]): void {
  const byName = new Map(features.map((entry) => [`${entry.vendor} ${entry.feature}`, { ...entry }]));
  for (const entry of features.filter(({ draws }) => draws)) {
    const sums = new Map<string, number>();
    const left = [...(entry.draws ?? [])];
    // Definitions that go round in a circle end here, and name a pool that draws, which is refused.
    for (let steps = 0; left.length > 0; steps++) {
      const { feature, seats } = left.shift() as Draw;
      const { state, draws } = byName.get(`${entry.vendor} ${feature}`) ?? {};
      if (draws && state === "uncounted" && steps < LIMITS.draws)
        left.push(...draws.map((draw) => ({ ...draw, seats: draw.seats * seats })));
      else sums.set(feature, Math.min(LIMITS.seats, seats + (sums.get(feature) ?? 0)));
    }
    entry.draws = Array.from(sums, ([feature, seats]) => ({ feature, seats })).slice(0, LIMITS.draws);
  }
}

/**
 * Sums one server's licences by feature. A renewal stands beside the licence that it follows, so those that are not
 * valid `today` count only where the feature has no other.
 */
export function sumLicences(licences: Iterable<Licence>, today: string, warnings: Warnings): ReportedFeature[] {
  const byFeature = new Map<string, Licence[]>();
  let count = 0;
  for (const licence of licences) {
    if (++count > MOST_LICENCES) throw new ImportError("TooLarge", warnings.wording.tooManyLicences(MOST_LICENCES));
    const key = `${licence.vendor} ${licence.feature}`;
    if (byFeature.get(key)?.push(licence) === undefined) byFeature.set(key, [licence]);
  }
  const features = [...byFeature.values()].map((all): ReportedFeature => {
    const [{ vendor, feature }] = all as [Licence];
    // An uncounted licence beside counted ones is for one host.
    const counted = all.filter(({ seats, draws }) => seats > 0 || draws);
    const valid = counted.filter(({ starts, expires }) => (starts ?? today) <= today && (expires ?? today) >= today);
    const used = valid.length > 0 ? valid : counted;
    if (valid.length < counted.length) {
      const { inactiveLicences, noValidLicence } = warnings.wording;
      const message =
        valid.length > 0 ? inactiveLicences(feature, counted.length - valid.length) : noValidLicence(feature);
      warnings.add("InactiveLicence", message);
    }
    const seated = used.filter(({ seats }) => seats > 0);
    const draws = drawsOf(used, warnings);
    return {
      vendor,
      feature,
      ...(draws && { draws }),
      state: seated.length > 0 ? "counted" : "uncounted",
      total: used.reduce((sum, { seats }) => sum + seats, 0),
      used: 0,
      mayAdd: all.every(({ mayAdd }) => mayAdd),
      checkouts: [],
      reservations: [],
      expiries: used.reduce<Expiry[]>((list, { expires, seats }) => addExpiry(list, expires, seats || undefined), []),
    };
  });
  flattenDraws(features);
  return features;
}
