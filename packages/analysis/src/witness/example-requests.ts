import { type FactName, LIMITS, MINUTE_MS, type SeatRequest, seatRequestSchema } from "@usher/engine";
import type { Witness } from "../finding.ts";
import type { Point } from "../logic/formula.ts";
import type { Ranges } from "../logic/ranges.ts";
import { domainIn, type Model } from "../logic/solver.ts";
import { factVariable, requestAt } from "../variables.ts";

const USUAL_NAMES: Record<string, string> = { user: "user1", clientHost: "host1" };
const MAX_EARLIER_REQUESTS = 1_000;
/** Keeps an earlier job's seats reserved while the last request is decided. */
const STILL_QUEUED_MS = MINUTE_MS;

/** A request with the model's facts, after any earlier ones that its counts need. */
export function exampleRequests(model: Model): Witness["requests"] | undefined {
  const ranges = (name: FactName): Ranges => domainIn(model, factVariable(name));
  const example: Point = (variable) => {
    const [domain, usual] = [domainIn(model, variable), USUAL_NAMES[variable.name]];
    return usual !== undefined && domain.has(usual) ? usual : domain.example();
  };
  const seats = Number(
    ranges("seatsRequested").intersect(ranges("userSeats")).example() ?? ranges("seatsRequested").example(),
  );
  const parsed = seatRequestSchema.safeParse(requestAt(example, seats));
  if (!parsed.success) return undefined;
  const request: SeatRequest = parsed.data;

  const userSeats =
    ranges("userSeats")
      .spans()
      .find(([, until]) => until > seats)?.[0] ?? seats;
  const held = userSeats > seats ? [{ ...request, seats: userSeats - seats, queueMs: STILL_QUEUED_MS }] : [];
  const refusedCount = Math.max(0, (ranges("poolAdmitsPerSecond").example() as number) - 1 - held.length);
  if (refusedCount > MAX_EARLIER_REQUESTS || userSeats > LIMITS.seats) return undefined;
  // Refused requests count towards the rate too, and leave the servers as they were.
  const refused = Array.from({ length: refusedCount }, () => ({ ...request, seats: LIMITS.seats }));
  return [...held, ...refused, request];
}
