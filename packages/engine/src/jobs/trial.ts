import { conclude, decide, serversLeftBy } from "../decide/decide.ts";
import { runPasses } from "../decide/passes.ts";
import { poolLayout } from "../decide/pool-layout.ts";
import { type PackedSituation, packSituation } from "../ledger/packed-situation.ts";
import type { PoolLedger } from "../ledger/pool-ledger.ts";
import { WhatIf } from "../ledger/what-if.ts";
import { RequestFacts } from "../match/request-facts.ts";
import { type Decision, UNKNOWN_POOL } from "../model/decision.ts";
import { BY_USER, type LimitsEnforced, type SeatRequest, type Situation } from "../model/request.ts";
import type { JobReading } from "./job-state.ts";
import { type DrawnPart, joinDecisions } from "./join-decisions.ts";

/** Decides one job's requests in turn, each seeing those that were booked before it. It changes nothing. */
export class Trial {
  /** `whatIfs` are laid over their pools. With `isEmptied`, it is as though Usher held no server's seats. */
  constructor(
    private readonly reading: JobReading,
    private readonly minutesWaited: number,
    private readonly limits: LimitsEnforced,
    private whatIfs: readonly WhatIf[] | undefined,
    private readonly isEmptied = false,
  ) {}

  /** Use it before asking for another of the same pool. */
  situation(ledger: PoolLedger, request: SeatRequest): Situation {
    const { policy, now } = this.reading;
    const whatIf = this.isEmptied ? this.whatIfOf(ledger) : this.whatIfs?.find((each) => each.ledger === ledger);
    return whatIf
      ? whatIf.situation(request, now, this.minutesWaited, this.limits)
      : ledger.situation(policy, request, now, this.minutesWaited, this.limits);
  }

  decide(ledger: PoolLedger, request: SeatRequest, situation: Situation): Decision {
    const { policy, now } = this.reading;
    return ledger.draws.length === 0
      ? decide(policy, request, situation, now)
      : this.decideDrawing(ledger, request, situation);
  }

  /** What `decide` read, so that it can be explained later. */
  pack(ledger: PoolLedger, request: SeatRequest, situation: Situation): PackedSituation {
    const { state, policy, now } = this.reading;
    const packed = packSituation(policy, request, situation, now);
    if (ledger.draws.length === 0) return packed;
    const drawn = ledger.drawnBy(request).flatMap((part) => {
      const pool = state.listedPool(part);
      if (pool === undefined) return [];
      const { feature, seats } = part;
      return { feature, seats, ...packSituation(policy, part, this.situation(pool.ledger, part), now) };
    });
    return { ...packed, drawn };
  }

  /** A request that found no seats still counts towards its user's. `isNew`: it counts towards the pool's rate too. */
  book(ledger: PoolLedger, request: SeatRequest, decision: Decision, isNew: boolean): void {
    const admitted = decision.outcome === "Admitted" ? decision : undefined;
    for (const [place, part] of [request, ...ledger.drawnBy(request)].entries()) {
      const whatIf = this.whatIfOf(this.reading.state.pool(part).ledger);
      const placement = place === 0 ? admitted : admitted?.drawn?.[place - 1];
      if (placement === undefined) whatIf.count(BY_USER, part.user, part.seats);
      else whatIf.book(part, placement);
      if (isNew) whatIf.requests++;
    }
  }

  private whatIfOf(ledger: PoolLedger): WhatIf {
    let whatIf = this.whatIfs?.find((each) => each.ledger === ledger);
    if (whatIf === undefined) {
      whatIf = new WhatIf(ledger, this.reading.policy, this.isEmptied);
      this.whatIfs = [...(this.whatIfs ?? []), whatIf];
    }
    return whatIf;
  }

  /** Any of the pools may refuse, and only servers that all of them leave are candidates. Its own pool's rules choose. */
  private decideDrawing(own: PoolLedger, request: SeatRequest, situation: Situation): Decision {
    const { state, policy, now } = this.reading;
    const { everyServer, addresses } = poolLayout(own.servers);
    let among = everyServer;
    const parts: DrawnPart[] = [];
    for (const drawn of own.drawnBy(request)) {
      const ledger = state.listedPool(drawn)?.ledger;
      if (ledger === undefined) return { ...UNKNOWN_POOL, drawnOn: drawn.feature };
      const facts = new RequestFacts(drawn, this.situation(ledger, drawn), now, policy.clock);
      const passes = runPasses(policy, facts);
      parts.push({ ledger, seats: drawn.seats, decision: conclude(policy, facts, passes) });
      const left = serversLeftBy(facts, passes);
      among = among.filter((server) => left.includes(ledger.serverIndexOf(addresses[server] as string)));
    }
    const facts = new RequestFacts(request, situation, now, policy.clock);
    return joinDecisions(own, conclude(policy, facts, runPasses(policy, facts), among), parts);
  }
}
