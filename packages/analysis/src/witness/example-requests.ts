import { type FactName, formatAddress, LIMITS, type SeatRequest, seatRequestSchema } from "@usher/engine";
import type { Witness } from "../finding.ts";
import type { Ranges } from "../logic/ranges.ts";
import { domainIn, type Model } from "../logic/solver.ts";
import { ADDRESS, NO_ADDRESS, variableOf } from "../variables.ts";

const MAX_EARLIER_REQUESTS = 1_000;
/** Keeps an earlier job's seats reserved while the last request is decided. */
const STILL_QUEUED_MS = 60_000;

/** A request with the model's facts, after any earlier ones that its counts need. */
export function exampleRequests(model: Model): Witness["requests"] | undefined {
  const ranges = (name: FactName): Ranges => domainIn(model, variableOf(name));
  const example = (name: FactName, usual?: string): unknown => {
    const domain = domainIn(model, variableOf(name));
    return usual !== undefined && domain.has(usual) ? usual : domain.example();
  };
  const address = domainIn<Ranges>(model, ADDRESS).example() as bigint;
  const seats = (ranges("seatsRequested").intersect(ranges("userSeats")).example() ??
    example("seatsRequested")) as number;
  const parsed = seatRequestSchema.safeParse({
    vendor: example("vendor"),
    feature: example("feature"),
    user: example("user", "user1"),
    clientHost: example("clientHost", "host1"),
    clientAddress: address === NO_ADDRESS ? undefined : formatAddress(address),
    seats,
    groups: example("userGroups"),
    queue: example("queue"),
    project: example("project"),
  });
  if (!parsed.success) return undefined;
  const request: SeatRequest = parsed.data;

  const userSeats =
    ranges("userSeats")
      .spans()
      .find(([, until]) => until > seats)?.[0] ?? seats;
  const held = userSeats > seats ? [{ ...request, seats: userSeats - seats, queueMs: STILL_QUEUED_MS }] : [];
  const refusedCount = Math.max(0, (example("poolAdmitsPerSecond") as number) - 1 - held.length);
  if (refusedCount > MAX_EARLIER_REQUESTS || userSeats > LIMITS.seats) return undefined;
  // Refused requests count towards the rate too, and leave the servers as they were.
  const refused = Array.from({ length: refusedCount }, () => ({ ...request, seats: LIMITS.seats }));
  return [...held, ...refused, request];
}
