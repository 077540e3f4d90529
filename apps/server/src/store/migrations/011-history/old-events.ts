import type { Decision, SeatRequest, Verdict } from "@usher/engine";
import type { Decided, EndedHolding, Ending, Holding, SchedulerJob } from "../../../history/activity.ts";
import type { PriceAt } from "./prices.ts";

// Format 10's events, as far as the history reads them.

interface Use {
  holding: Pick<SeatRequest, "vendor" | "feature" | "user" | "project" | "seats"> & { server: string };
  admittedAt: number;
  startedAt?: number;
  neverCheckedOut: boolean;
}

interface Answer {
  type: "admitted" | "queued" | "refused";
  job: { id: string; requests: SeatRequest[]; priority: number; askedAt: number; timeLimitMs?: number };
  verdicts: Verdict[];
  schedulerJob?: SchedulerJob;
  key?: string;
}

interface Listed {
  request: SeatRequest;
  schedulerJob?: SchedulerJob;
  server?: string;
}

export type OldEvent =
  | Answer
  | { type: "called"; id: string; verdicts: Verdict[]; requests: SeatRequest[]; schedulerJob?: SchedulerJob }
  | { type: "started"; id: string; index: number; askedAt: number }
  | (Listed & { type: "stalled"; id: string; index: number; outcome: Decided["outcome"]; ruleId?: string })
  | { type: "released"; id: string; index: number; cause: string; use?: Use }
  | { type: "requeued"; id: string; uses: Use[] }
  | { type: "left"; id: string }
  | { type: "amended"; id: string; priority: number; timeLimitMs?: number }
  | (Listed & { type: "releasedByHand"; by: string });

const REFUSALS: Partial<Record<Decision["outcome"], Ending>> = { PolicyDenied: "denied", UnknownPool: "unknownPool" };

/** One place for each verdict, or for an event that has none, since places were part of the decisions' ids. */
export function decisionsIn(event: OldEvent): (Decided | undefined)[] {
  const type = "decided";
  if (event.type === "releasedByHand") return [{ ...event, type, step: "release", outcome: "Released" }];
  if (event.type === "stalled") return [{ ...event, type, step: "dispatch", decidedBy: event.ruleId }];
  if (!("verdicts" in event)) return [undefined];
  const requests = event.type === "called" ? event.requests : event.job.requests;
  const isAdmitted = event.type === "called" || event.type === "admitted";
  return event.verdicts.map((verdict, place) => {
    const { index, decision } = verdict;
    if (!isAdmitted && place < event.verdicts.length - 1) return undefined;
    return {
      type,
      step: event.type === "called" ? "queue" : "admission",
      outcome: decision.outcome,
      request: requests[index] as SeatRequest,
      schedulerJob: event.schedulerJob,
      server: decision.outcome === "Admitted" ? decision.server : undefined,
      decidedBy: decision.decidedBy,
      queued: event.type === "queued",
      verdict,
    };
  });
}

/** Follows each job from its answer to its end. */
export class JobFollower {
  /** By job id, then by request. */
  private readonly open = new Map<string, (Holding | undefined)[]>();
  private serial = 0;

  constructor(private readonly priceAt: PriceAt) {}

  /** Returns the holdings that the event ends. */
  read(event: OldEvent, at: number, revision: number): EndedHolding[] {
    if ("job" in event) return this.answer(event, at);
    if (!("id" in event)) return [];
    const job = this.open.get(event.id) ?? [];
    const held = job.filter((holding) => holding !== undefined);
    switch (event.type) {
      case "amended":
        for (const holding of held) {
          holding.priorityChanges = [...(holding.priorityChanges ?? []), { at, from: holding.priority ?? 0 }];
          Object.assign(holding, { priority: event.priority, timeLimitMs: event.timeLimitMs });
        }
        return [];
      case "started":
      case "stalled": {
        const holding = job[event.index];
        if (holding) holding.dispatchedAt ??= event.type === "started" ? event.askedAt : at;
        return [];
      }
      case "left":
        this.open.delete(event.id);
        return held.map((holding) => ({ ...holding, endedAt: at, ending: "left" }));
      case "requeued": {
        const ended = event.uses.map((use, index) => this.end(held[index], use, "requeued", at, revision));
        for (const holding of held) holding.dispatchedAt = undefined;
        return ended;
      }
      case "released": {
        const holding = job[event.index];
        job[event.index] = undefined;
        if (job.every((other) => other === undefined)) this.open.delete(event.id);
        const ending = event.cause === "serverDown" ? "lost" : "released";
        return event.use ? [this.end(holding, event.use, ending, at, revision)] : [];
      }
      default:
        return [];
    }
  }

  private answer({ type, job, verdicts, schedulerJob, key }: Answer, at: number): EndedHolding[] {
    const { id: jobId, requests, priority, askedAt, timeLimitMs } = job;
    const common = { jobId, jobSize: requests.length, serial: ++this.serial, schedulerJob, key, priority, timeLimitMs };
    const holdings = requests.map((request, index): Holding => ({ ...common, request, index, askedAt }));
    if (type !== "refused") {
      this.open.set(
        jobId,
        holdings.map((holding, index) => this.open.get(jobId)?.[index] ?? holding),
      );
      return [];
    }
    const ending = REFUSALS[(verdicts.at(-1) as Verdict).decision.outcome] ?? "noSeat";
    return this.open.has(jobId) ? [] : holdings.map((holding) => ({ ...holding, endedAt: at, ending }));
  }

  /** Without `asked`, its answer had been trimmed from the journal, and only the use tells of it. */
  private end(asked: Holding | undefined, use: Use, ending: Ending, endedAt: number, revision: number): EndedHolding {
    const { holding, ...times } = use;
    const { server, ...request } = holding;
    return {
      ...(asked ?? { request: { ...request, clientHost: "-", groups: [], queue: "" }, askedAt: use.admittedAt }),
      ...times,
      server,
      costPerSeatHour: this.priceAt(request, server, revision),
      endedAt,
      ending,
    };
  }
}
