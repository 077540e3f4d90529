import { PoolMap } from "@usher/engine";
import type { Checkout, PolledFeature } from "../poll.ts";
import { idleSeats, serverKey, userAtHost } from "../state/observation.ts";
import { inSteps } from "./in-steps.ts";
import type { Reading } from "./plan-poll.ts";

function readable({ found }: Reading): PolledFeature | undefined {
  return "checkouts" in found && found.error === undefined ? found : undefined;
}

/** One line in the drawn pool is enough: a suite may let one user's components share a seat. */
function* completed(shown: PolledFeature, drawn: readonly Checkout[]): Generator<void, PolledFeature> {
  const holders = new Set<string>();
  let listed = idleSeats(shown.reservations);
  yield* inSteps(shown.checkouts, ({ user, host, seats }) => {
    holders.add(userAtHost(user, host));
    listed += seats;
  });
  const checkouts = [...shown.checkouts];
  yield* inSteps(drawn, (line) => {
    if (holders.has(userAtHost(line.user, line.host))) return;
    checkouts.push(line);
    listed += line.seats;
  });
  return checkouts.length > shown.checkouts.length
    ? { ...shown, checkouts, inUse: Math.max(shown.inUse, listed) }
    : shown;
}

/** Where a report shows only a product's checkout, adds it to the pools that the product draws on. */
export function* withDrawnCheckouts(readings: readonly Reading[]): Generator<void, Reading[]> {
  const drawnLines = new PoolMap<Map<string, Checkout[]>>();
  for (const reading of readings) {
    for (const { feature, seats } of reading.draws) {
      const pool = { vendor: reading.pool.vendor, feature };
      const byServer = drawnLines.get(pool) ?? new Map<string, Checkout[]>();
      const lines = byServer.get(serverKey(reading.server)) ?? [];
      drawnLines.set(pool, byServer.set(serverKey(reading.server), lines));
      yield* inSteps(readable(reading)?.checkouts ?? [], (line) => lines.push({ ...line, seats: line.seats * seats }));
      yield;
    }
  }
  const complete: Reading[] = [];
  for (const reading of readings) {
    const lines = drawnLines.get(reading.pool)?.get(serverKey(reading.server));
    const shown = readable(reading);
    complete.push(lines?.length && shown ? { ...reading, found: yield* completed(shown, lines) } : reading);
  }
  return complete;
}
