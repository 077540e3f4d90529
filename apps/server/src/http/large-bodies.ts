import type { ServerResponse } from "node:http";
import { MEMORY_BOUND } from "../memory.ts";

export const MEGABYTE = 1024 * 1024;
/** Routes that take no more than this are never counted, so that no upload can hold up a poll or an admission. */
export const SMALL_BODY = 16 * MEGABYTE;
const ROOM = Math.min(1024 * MEGABYTE, MEMORY_BOUND / 4);

const held = new WeakMap<ServerResponse, number>();
let taken = 0;

/** Counts a request's body, at its size so far, against the process's room until it is answered. False if it does not fit. */
export function makeRoom(response: ServerResponse, bytes: number): boolean {
  const before = held.get(response) ?? 0;
  const others = taken - before;
  if (response.closed || (others > 0 && others + bytes > ROOM)) return false;
  if (before === 0) {
    response.once("close", () => {
      taken -= held.get(response) ?? 0;
    });
  }
  taken += bytes - before;
  held.set(response, bytes);
  return true;
}
