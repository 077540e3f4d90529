import { desktopPeriod, lacksDesktops, type RecordedDesktops, type WorkloadProfile } from "@usher/simulator";
import type { Period } from "../history/activity.ts";
import { watchedPools } from "../history/coverage.ts";
import type { HistoryService } from "../history/service.ts";
import { packWorkload } from "./workload-codec.ts";

type History = Pick<HistoryService, "outside" | "watches">;

/** With its checkouts packed for a worker. */
export type PackedDesktops = Omit<RecordedDesktops, "checkouts"> & { checkouts: Uint8Array };

async function mostSeen(history: History): Promise<RecordedDesktops["mostSeen"]> {
  const pools = watchedPools(await history.watches({ from: 0, to: Number.MAX_SAFE_INTEGER }));
  return Array.from(pools.values(), ({ vendor, feature, mostOutside }) => ({ vendor, feature, seats: mostOutside }));
}

export async function readDesktops(history: History, period: Period): Promise<PackedDesktops> {
  const outside = await history.outside(period);
  const { data } = await packWorkload(outside);
  return { checkouts: data, watched: outside.coverage.watched, mostSeen: await mostSeen(history) };
}

/** Changes whenever the desktops that would be laid under the workload may have, without reading them. */
export async function desktopsVersion(history: History, profile: WorkloadProfile): Promise<string> {
  if (!lacksDesktops(profile)) return "";
  const watches = await history.watches(desktopPeriod(profile));
  return JSON.stringify([watches.map(({ from, to }) => [from, to]), await mostSeen(history)]);
}
