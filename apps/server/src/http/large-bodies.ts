import type { ServerResponse } from "node:http";

export const MEGABYTE = 1024 * 1024;
/** Bodies up to this size are never counted, so that no upload can hold up a poll or an admission. */
export const SMALL_BODY = 16 * MEGABYTE;
const ROOM = 1024 * MEGABYTE;

const held = new WeakMap<ServerResponse, number>();
let taken = 0;

/** Counts a request's body, at its size so far, against the process's room until it is answered. False if it does not fit. */
export function makeRoom(response: ServerResponse, bytes: number): boolean {
  const before = held.get(response) ?? 0;
  if (response.closed || taken - before + bytes > ROOM) return false;
  if (before === 0) {
    response.once("close", () => {
      taken -= held.get(response) ?? 0;
    });
  }
  taken += bytes - before;
  held.set(response, bytes);
  return true;
}
