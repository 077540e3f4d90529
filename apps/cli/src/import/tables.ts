import { addressOf, countOf, drawsText, MINUTE_MS, poolLabel } from "@usher/engine";
import type { ImportedHistory, ImportedOptions, ReportedInventory } from "@usher/importers";
import { printable } from "../output/print.ts";
import { formatTable } from "../output/table.ts";

export function filesTable(files: readonly { name: string; kind: string }[]): string {
  return formatTable(
    ["File", "Read as"],
    files.map(({ name, kind }) => [name, kind]),
  );
}

export function optionsTable({ lines, lineCount, edits, manager }: ImportedOptions): string {
  const rows = lines.map(({ line, text, made, note }) => [
    line,
    text.slice(0, 60),
    [...made.map(({ kind, id }) => `${kind} ${id}`), note ?? []].flat().join("; "),
  ]);
  const summary = `${countOf(edits.length, "edit")} from ${countOf(lineCount, "line")}, read as ${manager === "rlm" ? "RLM" : "FlexLM"}'s`;
  return `${summary}\n\n${formatTable(["Line", "Text", "Becomes"], rows)}`;
}

export function inventoryTable({ pools, servers: statuses }: ReportedInventory): string {
  if (pools.length === 0) return "The report has no counted feature.";
  const isPolled = statuses.some(({ source }) => source === "status");
  const rows = pools.flatMap(({ vendor, feature, servers, draws }) =>
    servers.map((server) => [
      vendor ?? "?",
      draws ? `${feature} (takes ${drawsText(draws)})` : feature,
      server.triad ? `${addressOf(server)} (triad)` : addressOf(server),
      isPolled ? server.consumed : "",
      server.total ?? "",
      isPolled ? (server.healthy ? "up" : "down") : "",
      server.expiries?.[0]?.date ?? "",
    ]),
  );
  return formatTable(["Vendor", "Feature", "Server", "In use", "Issued", "Health", "First expiry"], rows);
}

export function historyTable({ start, source }: ImportedHistory): string {
  const rows = source.pools.map((pool) => [
    poolLabel(pool),
    pool.requests,
    pool.peak,
    pool.estimated,
    pool.medianDurationMs / MINUTE_MS,
  ]);
  const summary = `${countOf(source.requests, "request")} from ${start} to ${source.end} (${source.format}; times read in ${source.timeZone})`;
  const sample = source.sample.map((request) => [
    new Date(Date.parse(start) + request.atMs).toISOString(),
    request.user,
    request.clientHost,
    poolLabel(request),
    request.seats,
    request.giveUpMs === undefined ? Math.round(request.durationMs / 600) / 100 : "gave up",
    request.outside ? "desktop" : "job",
  ]);
  return [
    [summary, ...source.assumed.map(printable)].join("\n"),
    formatTable(["Pool", "Requests", "Peak", "Estimated durations", "Median minutes"], rows),
    `The first requests, as read:\n${formatTable(["Asked at", "User", "Host", "Pool", "Seats", "Minutes", "As"], sample)}`,
  ].join("\n\n");
}
