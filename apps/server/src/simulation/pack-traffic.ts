import type { RecordedTraffic } from "../live/reports/traffic.ts";
import { type PackedWorkload, packWorkload } from "./workload-codec.ts";

const HOUR_MS = 3_600_000;

/**
 * A job that still runs is taken to end at its next whole hour. Left without an end it would hold its seats for ever,
 * and every job that a draft puts behind it would count as refused.
 */
export function packTraffic(
  { start, requests, estimatedDurations }: RecordedTraffic,
  now: number,
): Promise<PackedWorkload> {
  const nowMs = now - Date.parse(start);
  const running = requests.filter(({ durationMs }) => durationMs === undefined);
  for (const request of running) {
    const { atMs, recordedWaitMs = 0, queueMs } = request;
    const hoursRun = Math.max(0, nowMs - atMs - recordedWaitMs - queueMs) / HOUR_MS;
    request.durationMs = (Math.floor(hoursRun) + 1) * HOUR_MS;
  }
  return packWorkload({ start, requests, estimatedDurations: estimatedDurations + running.length, missingFacts: [] });
}
