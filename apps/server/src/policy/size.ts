import { hasTooManyValues, MOST_VALUES } from "../http/count-values.ts";
import { MEGABYTE } from "../http/large-bodies.ts";

export interface Size {
  bytes: number;
  values: number;
}

/** The whole policy, as compact JSON. A body may be somewhat larger, so whatever was saved can be sent again. */
export const POLICY_SIZE: Size = { bytes: 60 * MEGABYTE, values: 5_000_000 };
export const BODY_LIMIT_MB = 64;
export const BODY_SIZE: Size = { bytes: BODY_LIMIT_MB * MEGABYTE, values: MOST_VALUES };

export function fitsInBody(bytes: Uint8Array): boolean {
  return bytes.length <= BODY_SIZE.bytes && !hasTooManyValues(bytes);
}
