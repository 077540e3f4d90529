import { setImmediate } from "node:timers/promises";
import { type History, RequestTableBuilder, toWorkload, type WorkloadProfile } from "@usher/simulator";
import { pack } from "../store/packing.ts";

/** A workload as it is stored: `data` is its `RequestTable`, packed. */
export interface PackedWorkload {
  profile: WorkloadProfile;
  data: Uint8Array;
}

const ROWS_BETWEEN_PAUSES = 5000;

/** Pauses as it goes, so it may be called on the main thread too. */
export async function packWorkload(history: History): Promise<PackedWorkload> {
  const builder = new RequestTableBuilder(Array.isArray(history.requests) ? history.requests.length : undefined);
  let rows = 0;
  for (const request of history.requests) {
    builder.add(request);
    if (++rows % ROWS_BETWEEN_PAUSES === 0) await setImmediate();
  }
  const { profile, table } = toWorkload(history, builder.finish());
  return { profile, data: await pack(table) };
}
