import { parseExpiry } from "./expiries.ts";
import type { Licence } from "./licences.ts";

const ROW = /^(\S+) \S+ (\d{1,12}|uncounted) (\S+) (\S+)$/i;
const HEADER = /^Feature Version # ?licen[sc]es/i;
const FRAME = /^NOTE: lmstat -i|^but only reads the licen[sc]e file|^lmstat -a is recommended|^[_ ]+$/i;

/** Reads the table of `lmutil lmstat -i`, which has its Expires and Vendor columns in either order. */
export class LicenceListReader {
  readonly licences: Licence[] = [];
  #isInTable = false;

  read(line: string): boolean {
    if (FRAME.test(line)) return true;
    if (!this.#isInTable) {
      this.#isInTable = HEADER.test(line);
      return this.#isInTable;
    }
    const [, feature, count, first = "", second = ""] = ROW.exec(line.replace("(no expiration date)", "")) ?? [];
    const dateFirst = parseExpiry(first);
    const [expires, vendor] = dateFirst === undefined ? [parseExpiry(second), first] : [dateFirst, second];
    if (feature === undefined || expires === undefined) return HEADER.test(line);
    this.licences.push({ vendor, feature, seats: Number(count) || 0, expires });
    return true;
  }
}
