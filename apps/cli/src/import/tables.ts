import { addressOf, poolLabel } from "@usher/engine";
import type { ImportedHistory, Inventory } from "@usher/importers";
import { counted } from "../output/print.ts";
import { formatTable } from "../output/table.ts";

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
  const summary = `${counted(source.requests, "request")} from ${start} to ${source.end} (${source.format}; times read in ${source.timeZone})`;
  return `${summary}\n\n${formatTable(["Pool", "Requests", "Estimated durations", "Median minutes"], rows)}`;
}
