import { type JobState, NOBODY, type PoolMap, type PoolName, Spending } from "@usher/engine";
import type { Config } from "../../config.ts";
import { type Caller, grantsOf, type JobGrant, useOf } from "./caller.ts";
import type { Counts, Observation } from "./observation.ts";
import type { OutsideGrant, PolledServer, PoolPolls } from "./polled-server.ts";

export type MeterSettings = Pick<Config, "timeZone" | "recordNames">;

interface Seats {
  engine: JobState<Caller>;
  polls: PoolMap<PoolPolls>;
}

/** The engine charges a started grant its `price`, and the history charges that of its admission. */
export function setPrices(grant: JobGrant): void {
  for (const part of [grant, ...grant.drawn]) part.price = useOf(part as JobGrant).costPerSeatHour ?? 0;
}

/** The history counts no use on a server whose polls have stopped, until one shows that it went on. */
function serversInGap({ polls }: Seats, now: number): Set<PolledServer> {
  const inGap = new Set<PolledServer>();
  for (const { servers } of polls.values())
    for (const server of servers.values()) if ((server.observation.counts?.staleAt ?? now) < now) inGap.add(server);
  return inGap;
}

/** Keeps a `Spending` up from one instant on, as the history will count it. The engine adds the jobs, and this the rest. */
export class Meter {
  readonly spending: Spending;
  /** Whether `spending` has the month before `since` too: at least an earlier meter's sums, and the history's if it `isCounted`. */
  hasMonth = false;
  isCounted = false;
  /** Set by what makes the history differ from it. */
  isInDoubt = false;
  private readonly inGap: Set<PolledServer>;

  constructor(
    state: Seats,
    private readonly settings: MeterSettings,
    readonly since: number,
  ) {
    this.spending = new Spending(settings.timeZone);
    this.inGap = serversInGap(state, since);
    for (const job of state.engine.jobs.values()) {
      for (const grant of grantsOf(job)) {
        if (!grant.started) continue;
        setPrices(grant);
        for (const { request, price = 0 } of [grant, ...grant.drawn])
          this.spending.begin(request, grant.server, price, since);
      }
    }
    for (const { servers } of state.polls.values()) {
      for (const server of servers.values()) {
        if (this.inGap.has(server)) continue;
        for (const grant of server.checkouts.values()) this.beginCheckout(server, grant, since);
        this.turnUnexplained("begin", server.pool, server.address, server.observation.counts, since);
      }
    }
  }

  /** Whether a gap in the polls has begun or ended since it was made. */
  missesGap(state: Seats, now: number): boolean {
    const inGap = serversInGap(state, now);
    return inGap.size !== this.inGap.size || [...inGap].some((server) => !this.inGap.has(server));
  }

  beginCheckout(server: PolledServer, grant: OutsideGrant, at: number): void {
    this.turnCheckout("begin", server, grant, at);
  }

  endCheckout(server: PolledServer, grant: OutsideGrant, at: number): void {
    this.turnCheckout("end", server, grant, at);
  }

  /** Call it while `known` still has the observation before. */
  notePoll(pool: PoolName, address: string, known: PolledServer | undefined, next: Observation | undefined): void {
    const [before, after] = [known?.observation.counts, next?.counts];
    if (after?.at === before?.at && next?.problem !== undefined) return;
    if (before !== undefined && (after?.at ?? Infinity) > before.staleAt) this.isInDoubt = true;
    if (known !== undefined && this.inGap.has(known)) return;
    this.turnUnexplained("end", pool, address, before, after?.at ?? before?.at ?? this.since);
    this.turnUnexplained("begin", pool, address, after, after?.at ?? this.since);
  }

  private turnCheckout(turn: "begin" | "end", server: PolledServer, { request, data }: OutsideGrant, at: number): void {
    if (this.inGap.has(server)) return;
    const user = this.settings.recordNames ? request : { ...request, user: NOBODY };
    this.spending[turn](user, server.address, data.costPerSeatHour ?? 0, at);
  }

  private turnUnexplained(
    turn: "begin" | "end",
    pool: PoolName,
    address: string,
    counts: Counts | undefined,
    at: number,
  ): void {
    if (!counts?.unexplained) return;
    const nobody = { ...pool, user: NOBODY, project: "", seats: counts.unexplained };
    this.spending[turn](nobody, address, counts.costPerSeatHour ?? 0, at);
  }
}
