import { comparesOf, type Locale, type NamedList, type Pool, type Reservation, type Rule } from "@usher/engine";
import { exportOptions } from "./export-options.ts";

export interface VendorLines {
  /** Those whose files get these very lines. */
  vendors: string[];
  lines: string[];
  /** Why some or all of it is left out. */
  reason?: string;
}

/** What one rule or reservation becomes in each options file that has nothing else, as if it were switched on. */
export function linesOf(
  document: Rule | Reservation,
  site: { pools: readonly Pool[]; lists: readonly NamedList[] },
  locale: Locale,
): VendorLines[] {
  const meant = { ...document, enabled: true, desktops: true };
  const current = { ...site, rules: "then" in meant ? [meant] : [], reservations: "then" in meant ? [] : [meant] };
  const tested = [...comparesOf(document.when)].flatMap(({ compare: { fact, op, value } }) =>
    fact === "vendor" && op !== "matches" ? [value].flat().filter((name) => typeof name === "string") : [],
  );
  const vendors = "then" in document ? [...site.pools.map(({ vendor }) => vendor), ...tested] : [document.vendor];
  const alike = new Map<string, VendorLines>();
  for (const vendor of new Set(vendors)) {
    const { text, left } = exportOptions("", { vendor, current, locale });
    const found = { lines: text.split("\n").filter((line) => /^[^#]/.test(line)), reason: left[0]?.reason };
    if (found.lines.length === 0 && found.reason === undefined) continue;
    const key = JSON.stringify(found);
    if (!alike.get(key)?.vendors.push(vendor)) alike.set(key, { ...found, vendors: [vendor] });
  }
  return [...alike.values()];
}
