import { parseExpiry } from "./expiries.ts";
import type { Licence } from "./licences.ts";

const ROW = /^(\S+) \S+ (\d{1,12}|uncounted) (\S+) (\S+)$/i;
const FRAME = /^NOTE: lmstat -i|^but only reads the licen[sc]e file|^lmstat -a is recommended|^[_ ]+$/i;

/** Reads the table of `lmutil lmstat -i`, which has its Expires and Vendor columns in either order. */
export class LicenceListReader {
  readonly licences: Licence[] = [];

  read(line: string): boolean {
    if (FRAME.test(line) || /^Feature Version # ?licen[sc]es/i.test(line)) return true;
    const [, feature, count, first = "", second = ""] = ROW.exec(line.replace("(no expiration date)", "")) ?? [];
    const [date, vendor] = parseExpiry(first) === undefined ? [second, first] : [first, second];
    const expires = parseExpiry(date);
    if (feature === undefined || expires === undefined) return false;
    this.licences.push({ vendor, feature, seats: Number(count) || 0, expires });
    return true;
  }
}
