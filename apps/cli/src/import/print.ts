import { pipeline } from "node:stream/promises";
import { addressOf, poolLabel } from "@usher/engine";
import type { ImportedHistory, ImportWarning, Inventory } from "@usher/importers";
import { formatTable, printable } from "../output/table.ts";

const MOST_WARNINGS = 20;

export function inventoryTable({ pools }: Inventory): string {
  if (pools.length === 0) return "The report has no counted feature.";
  const rows = pools.flatMap(({ vendor, feature, servers }) =>
    servers.map((server) => [
      vendor ?? "?",
      feature,
      server.triad ? `${addressOf(server)} (triad)` : addressOf(server),
      server.consumed,
      server.total,
      server.healthy ? "up" : "down",
    ]),
  );
  return formatTable(["Vendor", "Feature", "Server", "In use", "Issued", "Health"], rows);
}

export function historyTable({ start, source }: ImportedHistory): string {
  const rows = source.pools.map((pool) => [
    poolLabel(pool),
    pool.requests,
    pool.estimated,
    pool.medianDurationMs / 60_000,
  ]);
  const requests = `${source.requests.toLocaleString("en")} request${source.requests === 1 ? "" : "s"}`;
  const summary = `${requests} from ${start} to ${source.end} (${source.format}; times read in ${source.timeZone})`;
  return `${summary}\n\n${formatTable(["Pool", "Requests", "Estimated durations", "Median minutes"], rows)}`;
}

/** Prints one line no faster than it is read. A reader such as `head` may leave before the end. */
export async function printPieces(pieces: Iterable<string>): Promise<void> {
  try {
    await pipeline(pieces, process.stdout, { end: false });
    console.log();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
  }
}

/** Those about the whole text come first, so that a run of bad lines cannot hide them. */
export function printWarnings(warnings: ImportWarning[]): void {
  const ordered = warnings.toSorted((a, b) => Number(a.line !== undefined) - Number(b.line !== undefined));
  for (const { message, text } of ordered.slice(0, MOST_WARNINGS)) {
    console.error(`warning: ${printable(message)}${text === undefined ? "" : `\n    ${printable(text)}`}`);
  }
  if (ordered.length > MOST_WARNINGS)
    console.error(`${ordered.length - MOST_WARNINGS} more warnings; usher import --json lists them.`);
}
