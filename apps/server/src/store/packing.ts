import { promisify } from "node:util";
import { deserialize, serialize } from "node:v8";
import { constants, gunzipSync, gzip } from "node:zlib";

/** Plain data with typed arrays, in V8's format, which Node documents as safe to store. */
export function pack(value: unknown): Promise<Buffer> {
  return promisify(gzip)(serialize(value), { level: 1 });
}

export function unpack<Value>(data: Uint8Array): Value {
  // A gzip stream ends with its unpacked size, and one chunk of that size spares a copy of the whole.
  const size = new DataView(data.buffer, data.byteOffset).getUint32(data.length - 4, true);
  return deserialize(gunzipSync(data, { chunkSize: size + constants.Z_MIN_CHUNK }));
}
