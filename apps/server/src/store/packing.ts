import { promisify } from "node:util";
import { deserialize, serialize } from "node:v8";
import { constants, gunzip, gunzipSync, gzip, type ZlibOptions } from "node:zlib";

/** Plain data with typed arrays, in V8's format, which Node documents as safe to store. */
export function pack(value: unknown): Promise<Buffer> {
  return promisify(gzip)(serialize(value), { level: 1 });
}

/** A gzip stream ends with its unpacked size, and one chunk of that size spares a copy of the whole. */
function inOneChunk(data: Uint8Array): ZlibOptions {
  const size = new DataView(data.buffer, data.byteOffset).getUint32(data.length - 4, true);
  return { chunkSize: size + constants.Z_MIN_CHUNK };
}

export function unpack<Value>(data: Uint8Array): Value {
  return deserialize(gunzipSync(data, inOneChunk(data)));
}

/** Decompresses on another core, while this thread goes on. */
export async function unpackAside<Value>(data: Uint8Array): Promise<Value> {
  return deserialize(await promisify(gunzip)(data, inOneChunk(data)));
}
