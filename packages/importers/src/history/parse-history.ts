import { ImportError, unrecognised } from "../import-error.ts";
import { normaliseText } from "../lines.ts";
import { messages } from "../messages.ts";
import { Zone } from "../time/zone.ts";
import { Warnings } from "../warnings.ts";
import { readCsv } from "./csv.ts";
import { readDebugLog } from "./debug-log.ts";
import { Demands } from "./demands.ts";
import type { HistoryFormat, HistoryOptions, HistoryRequest, ImportedHistory } from "./history.ts";
import { LicenceNames } from "./licence-names.ts";
import { detectFormat } from "./preview.ts";
import type { Reading } from "./reading.ts";
import { readSacct } from "./sacct.ts";

const PROGRESS_STEP = 500_000;

function startReading(text: string, options: HistoryOptions): Reading {
  const warnings = new Warnings(messages[options.locale ?? "en"]);
  let nextReport = PROGRESS_STEP;
  return {
    text,
    options,
    warnings,
    zone: new Zone(options.timeZone),
    demands: new Demands(warnings),
    licences: new LicenceNames(options),
    reached(offset: number): void {
      if (offset < nextReport) return;
      nextReport = offset + PROGRESS_STEP;
      options.onProgress?.(offset / text.length);
    },
  };
}

function noRequests(format: HistoryFormat, warnings: Warnings): ImportError {
  const { noCheckouts, noLicences, noRows } = warnings.wording;
  const firstFault = warnings.list().find(({ code }) => code === "LineNotUnderstood");
  const summary = format === "debug-log" ? noCheckouts : format === "sacct" && !firstFault ? noLicences : noRows;
  return new ImportError("NoRequests", firstFault ? `${summary} ${firstFault.message}` : summary);
}

function hasAddress({ clientAddress, clientHost }: HistoryRequest): boolean {
  return clientAddress !== undefined || /^[\d.]+$|^[\da-f]*:[\da-f]*:/i.test(clientHost);
}

/** Reads a FlexLM debug log, `sacct -P` output or CSV into a scenario. Throws an `ImportError` where it cannot. */
export function parseHistory(text: string, options: HistoryOptions): ImportedHistory {
  const reading = startReading(normaliseText(text), options);
  const { warnings, demands, licences } = reading;
  const { wording } = warnings;
  const detected = detectFormat(reading.text, options.columns);
  if (!detected) throw unrecognised("NotAHistory", text, wording);
  const { format } = detected;
  const { missingFacts, denied } =
    format === "debug-log"
      ? readDebugLog(reading)
      : (format === "sacct" ? readSacct : readCsv)(reading, detected.layout);
  if (demands.count === 0) throw noRequests(format, warnings);

  const { start, end, requests, pools } = demands.finish();
  for (const name of licences.unknown) warnings.add("UnknownVendor", wording.unknownVendor(name));
  if (missingFacts.length > 0) {
    warnings.add("MissingFacts", wording.missingFacts(missingFacts.map((fact) => wording.facts[fact])));
  }
  options.onProgress?.(1);
  return {
    start: new Date(start).toISOString(),
    requests,
    startEmpty: true,
    estimatedDurations: pools.reduce((sum, pool) => sum + pool.estimated, 0),
    missingFacts,
    source: {
      format,
      timeZone: options.timeZone,
      end: new Date(end).toISOString(),
      requests: requests.length,
      denied,
      linesNotUnderstood: warnings.count("LineNotUnderstood"),
      pools,
      unknownVendors: licences.unknown,
      hasAddresses: requests.some(hasAddress),
    },
    warnings: warnings.list(),
  };
}
