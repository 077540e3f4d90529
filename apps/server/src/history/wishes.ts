import { DAY_MS } from "@usher/engine";
import type { Period, RecordedHolding } from "./activity.ts";

const LONG_JOB_MS = DAY_MS;

/** One job's wish for seats, however often it was turned away. */
export interface Wish {
  /** When it first asked. */
  askedAt: number;
  /** Of its last attempt, by request. */
  holdings: RecordedHolding[];
}

/** Its scheduler's name for it or its key, with its pools. */
function nameOf({ holdings }: Wish): string | undefined {
  const { schedulerJob, key } = holdings[0] as RecordedHolding;
  const name = schedulerJob ? [schedulerJob.scheduler, schedulerJob.id] : key;
  return name && JSON.stringify([name, holdings.map(({ request }) => [request.vendor, request.feature])]);
}

const hasName = ({ schedulerJob, key }: RecordedHolding): boolean => schedulerJob !== undefined || key !== undefined;

/** Gathers the holdings of jobs, in the order of their ending, into the wishes of a period. */
export class Wishes {
  /** How many the wishes have in all. */
  requests = 0;
  private readonly wishes: Wish[] = [];
  /** By job id: the attempts of several requests. */
  private readonly attempts = new Map<string, { wish: Wish; missing: number }>();
  /** By name: those that were turned away, and may ask again. */
  private readonly turnedAway = new Map<string, Wish>();

  constructor(private readonly period: Period) {}

  /** It ended without running, and not by its caller's choice to hand back seats that it had. */
  static wasTurnedAway({ ending, startedAt, dispatchedAt }: RecordedHolding): boolean {
    return ending !== undefined && startedAt === undefined && (ending !== "released" || dispatchedAt !== undefined);
  }

  add(holding: RecordedHolding): void {
    const { jobId, index = 0, jobSize = 1, askedAt, ending } = holding;
    // The job goes on waiting, and has a later holding.
    if (ending === "requeued") return;
    if (jobId === undefined) {
      this.addAttempt({ askedAt, holdings: [holding] });
      return;
    }
    const attempt = this.attempts.get(jobId) ?? { wish: { askedAt, holdings: [] }, missing: jobSize };
    this.attempts.set(jobId, attempt);
    // Part of a job that asks again for seats it has lost is no new wish.
    if (attempt.wish.holdings[index] !== undefined) return;
    attempt.wish.holdings[index] = holding;
    if (--attempt.missing === 0) this.addAttempt(attempt.wish);
  }

  /** Call it once, after the last `add`. Those that had seats when the period began come first. */
  inOrder(): Wish[] {
    for (const { wish, missing } of this.attempts.values()) {
      // Its other requests ended before the period.
      if (missing > 0) this.addAttempt({ ...wish, holdings: wish.holdings.filter(Boolean) });
    }
    const { from } = this.period;
    const hadSeats = ({ holdings }: Wish): number => Number((holdings[0]?.admittedAt ?? from) < from);
    const serial = ({ holdings }: Wish): number => holdings[0]?.serial ?? 0;
    return this.wishes.sort((a, b) => hadSeats(b) - hadSeats(a) || a.askedAt - b.askedAt || serial(a) - serial(b));
  }

  private addAttempt(attempt: Wish): void {
    const first = attempt.holdings[0] as RecordedHolding;
    const isTurnedAway = attempt.holdings.some(Wishes.wasTurnedAway);
    const name = hasName(first) && (isTurnedAway || this.turnedAway.size > 0) ? nameOf(attempt) : undefined;
    const earlier = name === undefined ? undefined : this.turnedAway.get(name);
    if (earlier !== undefined) earlier.holdings = attempt.holdings;
    else if (this.isOfPeriod(first)) {
      this.wishes.push(attempt);
      this.requests += attempt.holdings.length;
    } else return;
    if (name === undefined) return;
    if (isTurnedAway) this.turnedAway.set(name, earlier ?? attempt);
    else this.turnedAway.delete(name);
  }

  /**
   * One that asked earlier counts if it was still waiting when the period began, or held its seats long into it. Were
   * all that ran then to ask at its first instant, throttles would meet a burst that never was.
   */
  private isOfPeriod({ askedAt, admittedAt, endedAt = this.period.to }: RecordedHolding): boolean {
    const { from, to } = this.period;
    return askedAt < to && (admittedAt === undefined || admittedAt >= from || endedAt >= from + LONG_JOB_MS);
  }
}
