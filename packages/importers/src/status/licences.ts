import type { Expiry } from "@usher/engine";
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
  /** Null for a permanent one. */
  expires: string | null;
  starts?: string;
  /** It would add its seats to those of another file. */
  mayAdd?: boolean;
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
  return [...byFeature.values()].map((all): ReportedFeature => {
    const [{ vendor, feature }] = all as [Licence];
    // An uncounted licence beside counted ones is for one host.
    const counted = all.filter(({ seats }) => seats > 0);
    const valid = counted.filter(({ starts, expires }) => (starts ?? today) <= today && (expires ?? today) >= today);
    const used = valid.length > 0 ? valid : counted;
    if (valid.length < counted.length) {
      const { inactiveLicences, noValidLicence } = warnings.wording;
      const message =
        valid.length > 0 ? inactiveLicences(feature, counted.length - valid.length) : noValidLicence(feature);
      warnings.add("InactiveLicence", message);
    }
    return {
      vendor,
      feature,
      state: counted.length > 0 ? "counted" : "uncounted",
      total: used.reduce((sum, { seats }) => sum + seats, 0),
      used: 0,
      mayAdd: all.every(({ mayAdd }) => mayAdd),
      checkouts: [],
      reservations: [],
      expiries: used.reduce<Expiry[]>((list, { expires, seats }) => addExpiry(list, expires, seats), []),
    };
  });
}
