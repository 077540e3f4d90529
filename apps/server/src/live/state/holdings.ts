import type { Job, JobSpec, SeatRequest } from "@usher/engine";
import type { EndedHolding, Ending, Holding } from "../../history/activity.ts";
import type { Caller, JobGrant } from "./caller.ts";
import type { LiveState } from "./live-state.ts";
import type { OutsideGrant } from "./polled-server.ts";

// The live state in the history's terms.

/** One request of a job, with its grant if it holds seats. The end is there from the start, so that all have one shape. */
export function holdingOf(spec: JobSpec, caller: Caller, index: number, grant: JobGrant | undefined): Holding {
  const holding: Holding & Partial<EndedHolding> = {
    request: spec.requests[index] as SeatRequest,
    jobId: spec.id as string,
    serial: caller.serial,
    index,
    jobSize: spec.requests.length,
    schedulerJob: caller.schedulerJob,
    key: caller.key,
    priority: spec.priority,
    priorityChanges: caller.priorityChanges,
    timeLimitMs: spec.timeLimitMs,
    askedAt: spec.askedAt,
    admittedAt: grant?.admittedAt,
    dispatchedAt: grant?.data.dispatchedAt,
    startedAt: grant?.startedAt,
    server: grant?.server,
    costPerSeatHour: grant?.data.costPerSeatHour,
    drawn: grant?.data.drawn?.map(({ costPerSeatHour }, place) => {
      const { feature, seats } = (grant.drawn[place] as JobGrant).request;
      return { feature, seats, costPerSeatHour };
    }),
    neverCheckedOut: grant?.data.everCheckedOut === false,
    endedAt: undefined,
    ending: undefined,
  };
  return holding;
}

export function outsideHolding({ request, server, data: { since, costPerSeatHour, stray } }: OutsideGrant): Holding {
  return {
    request,
    outside: true,
    askedAt: since,
    admittedAt: since,
    startedAt: since,
    server,
    costPerSeatHour,
    stray: stray?.kind,
    schedulerJob: stray?.schedulerJob,
  };
}

export function recordEnd({ outbox }: LiveState, holding: Holding, endedAt: number, ending: Ending): void {
  const ended = holding as EndedHolding;
  ended.endedAt = endedAt;
  ended.ending = ending;
  outbox.add({ type: "ended", holding: ended });
}

function* holdingsOf({ spec, data, grants, holdsSeats }: Job<Caller>): Generator<Holding> {
  for (const index of spec.requests.keys()) {
    const grant = grants[index] as JobGrant | undefined;
    if (grant !== undefined || !holdsSeats) yield holdingOf(spec, data, index, grant);
  }
}

/** Every request that waits or holds seats, and every outside checkout. It may be walked in slices. */
export function* openHoldings({ engine, polls }: LiveState): Generator<Holding> {
  for (const job of engine.jobs.values()) yield* holdingsOf(job);
  for (const { servers } of polls.values())
    for (const { checkouts } of servers.values()) for (const grant of checkouts.values()) yield outsideHolding(grant);
}
