import type { FactSource, LocalTime } from "../catalog/facts.ts";
import { type PoolSums, sumHealthy } from "../model/pool.ts";
import { NO_POOL, type SeatRequest, type Situation } from "../model/request.ts";
import { type LocalClock, localClock } from "./local-clock.ts";
import { type Address, parseAddress } from "./network.ts";

const UNREAD_CLOCK = localClock("UTC");

/** What one decision's request and pool facts are read from. What takes work is worked out once, when a rule first asks. */
export class RequestFacts implements FactSource {
  private time: LocalTime | undefined = undefined;
  private sums: PoolSums | undefined = undefined;
  private parsedAddress: Address | null | undefined = undefined;

  constructor(
    readonly request: SeatRequest,
    readonly situation: Situation,
    readonly now: number,
    private readonly clock: LocalClock,
  ) {}

  /** For conditions on nothing but the request's own fields. */
  static fixed(request: SeatRequest): RequestFacts {
    return new RequestFacts(request, NO_POOL, 0, UNREAD_CLOCK);
  }

  localTime(): LocalTime {
    this.time ??= this.clock(this.now);
    return this.time;
  }

  poolSums(): PoolSums {
    this.sums ??= sumHealthy(this.situation.servers);
    return this.sums;
  }

  addressText(): string {
    return this.request.clientAddress ?? this.request.clientHost;
  }

  /** Null for a host name: the engine resolves none. */
  address(): Address | null {
    if (this.parsedAddress === undefined) this.parsedAddress = parseAddress(this.addressText()) ?? null;
    return this.parsedAddress;
  }
}
