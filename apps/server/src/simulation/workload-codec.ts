import { setImmediate } from "node:timers/promises";
import { promisify } from "node:util";
import { deserialize, serialize } from "node:v8";
import { constants, gunzipSync, gzip } from "node:zlib";
import { type History, RequestTableBuilder, toWorkload, type WorkloadProfile } from "@usher/simulator";

/** A workload as it is stored: `data` is its `RequestTable`, packed. */
export interface PackedWorkload {
  profile: WorkloadProfile;
  data: Uint8Array;
}

const ROWS_BETWEEN_PAUSES = 5000;

/** Plain data with typed arrays, in V8's format, which Node documents as safe to store. */
export function pack(value: unknown): Promise<Uint8Array> {
  return promisify(gzip)(serialize(value), { level: 1 });
}

export function unpack<Value>(data: Uint8Array): Value {
  // A gzip stream ends with its unpacked size, and one chunk of that size spares a copy of the whole.
  const size = new DataView(data.buffer, data.byteOffset).getUint32(data.length - 4, true);
  return deserialize(gunzipSync(data, { chunkSize: size + constants.Z_MIN_CHUNK }));
}

/** Pauses as it goes, so it may be called on the main thread too. */
export async function packWorkload(history: History): Promise<PackedWorkload> {
  const builder = new RequestTableBuilder();
  let rows = 0;
  for (const request of history.requests) {
    builder.add(request);
    if (++rows % ROWS_BETWEEN_PAUSES === 0) await setImmediate();
  }
  const { profile, table } = toWorkload(history, builder.finish());
  return { profile, data: await pack(table) };
}
