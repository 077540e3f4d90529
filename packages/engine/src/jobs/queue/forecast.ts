import { OrderedList, type Place } from "../../ledger/ordered-list.ts";
import { capacity, usedSeats } from "../../model/pool.ts";
import type { Job } from "../job.ts";
import type { JobReading } from "../job-state.ts";
import type { Fit, Lane, PoolLine } from "./lane.ts";
import { prospect } from "./prospect.ts";
import { Overdue } from "./set-aside.ts";

interface Return extends Place {
  server: number;
  seats: number;
}

/** One pool's future, as far as it has been played. */
class Outlook {
  private readonly free: number[];
  private readonly returns = new OrderedList<Return>();
  private serial = 0;

  constructor(
    { ledger }: PoolLine,
    public time: number,
  ) {
    this.free = ledger.servers.map((server) => capacity(server) - usedSeats(server));
    for (const { at, grant } of ledger.endings.toArray()) {
      if (grant.serverIndex >= 0) this.expect(at, grant.serverIndex, grant.request.seats);
    }
  }

  expect(at: number, server: number, seats: number): void {
    this.returns.add({ priority: 0, at, serial: this.serial++, server, seats });
  }

  /** Takes the seats as soon as a server has them, and names it. If none ever will, `time` becomes Infinity. */
  take({ servers, seats }: Fit): number | undefined {
    for (;;) {
      const server = servers.find((index) => (this.free[index] as number) >= seats);
      if (server !== undefined) {
        (this.free[server] as number) -= seats;
        return server;
      }
      const next = this.returns.first;
      this.time = Math.max(this.time, next?.at ?? Infinity);
      if (next === undefined) return undefined;
      this.returns.remove(next);
      (this.free[next.server] as number) += next.seats;
    }
  }
}

/**
 * When each job would start if the jobs went in order and all ran to their time limits. `jobs` are the front of the queue, in order.
 * A job that a rule holds back has no entry, nor has one that waits on a job without a limit.
 */
export function forecastStarts(reading: JobReading, jobs: readonly Job[]): Map<Job, number> {
  reading.state.queue.adopt(reading.policy);
  const overdue = new Overdue(reading);
  const outlooks = new Map<PoolLine, Outlook>();
  const starts = new Map<Job, number>();
  for (const job of jobs) {
    const lane = job.lane as Lane;
    // The later jobs of a lane under a limit wait for more than the pool's seats.
    if (!overdue.claim(lane)?.pools.length || (lane.countLists.length > 0 && job !== lane.head)) continue;
    const taken = (prospect(reading, lane) ?? []).map((fit) => {
      const outlook = outlooks.get(fit.pool) ?? new Outlook(fit.pool, reading.now);
      outlooks.set(fit.pool, outlook);
      return { outlook, server: outlook.take(fit), seats: fit.seats };
    });
    const start = Math.max(...taken.map(({ outlook }) => outlook.time));
    if (!Number.isFinite(start)) continue;
    starts.set(job, start);
    const { timeLimitMs } = job.spec;
    if (timeLimitMs === undefined) continue;
    for (const { outlook, server, seats } of taken) outlook.expect(start + timeLimitMs, server as number, seats);
  }
  return starts;
}
