import type { Action, Pool, Rule, SeatRequest, ServerState } from "@usher/engine";
import type { Matcher } from "../matching/peer-facts.ts";
import { simjs } from "../queue/simjs.ts";

export interface PeerJob extends SeatRequest {
  atMs: number;
  durationMs: number;
}

interface PeerPool {
  servers: ServerState[];
  lastRoundRobin: number;
}

/** What the workloads' rules do, with servers as bits by their place, which is the same in every pool. */
interface Effect {
  denies: boolean;
  keptOff: number;
  preferred: number;
  sentTo: number;
  cascade: { server: number; belowPct: number }[] | undefined;
  takesTurns: boolean;
}

const EVERY_SERVER = -1;
export const REFUSED = -1;

function effectOf({ kind, params }: Action, placeOf: (target: string) => number): Effect {
  const named = "target" in params ? 1 << placeOf(params.target) : 0;
  return {
    denies: kind === "Deny",
    keptOff: kind === "KeepOff" ? named : 0,
    preferred: kind === "Prefer" ? named : 0,
    sentTo: kind === "SendTo" ? named : EVERY_SERVER,
    cascade:
      kind === "Cascade"
        ? params.servers.map((step) =>
            typeof step === "string"
              ? { server: placeOf(step), belowPct: Infinity }
              : { server: placeOf(step.target), belowPct: step.maxUsagePct ?? Infinity },
          )
        : undefined,
    takesTurns: kind === "RoundRobin",
  };
}

function choose(pool: PeerPool, left: number, effects: Effect[]): number {
  const { servers } = pool;
  const cascade = effects.find((effect) => effect.cascade)?.cascade;
  for (const { server, belowPct } of cascade ?? []) {
    const { consumed, total } = servers[server] as ServerState;
    if (left & (1 << server) && consumed * 100 < belowPct * total) return server;
  }
  if (cascade === undefined && effects.some((effect) => effect.takesTurns)) {
    const choices = left & (EVERY_SERVER << (pool.lastRoundRobin + 1)) || left;
    pool.lastRoundRobin = 31 - Math.clz32(choices & -choices);
    return pool.lastRoundRobin;
  }
  let [leastUsed, least] = [REFUSED, Infinity];
  for (let server = 0; server < servers.length; server++) {
    const { consumed } = servers[server] as ServerState;
    if (!(left & (1 << server)) || consumed >= least) continue;
    leastUsed = server;
    least = consumed;
  }
  return leastUsed;
}

function serverFor(pool: PeerPool, seats: number, effects: Effect[]): number {
  let [left, preferred, sentTo] = [0, 0, EVERY_SERVER];
  for (let server = 0; server < pool.servers.length; server++) {
    const { consumed, total } = pool.servers[server] as ServerState;
    if (consumed + seats <= total) left |= 1 << server;
  }
  for (const effect of effects) {
    if (effect.denies) return REFUSED;
    left &= ~effect.keptOff;
    preferred |= effect.preferred;
    sentTo &= effect.sentTo;
  }
  left &= sentTo || EVERY_SERVER;
  return left === 0 ? REFUSED : choose(pool, left & preferred || left, effects);
}

/**
 * A replay as one would write it for these workloads alone: simjs keeps the time, and `match` finds the rules.
 * It gives the place of the server on which each job starts, in order of arrival. A job that finds no seat is refused.
 */
export function simjsReplay(
  rules: readonly Rule[],
  inventory: readonly Pool[],
  match: Matcher,
): (jobs: readonly PeerJob[], start: number) => Int8Array {
  const hosts = (inventory[0] as Pool).servers.map(({ host }) => host);
  const placeOf = (target: string): number => hosts.indexOf(target.split(":")[0] as string);
  const effects = new Map(rules.map(({ id, then }) => [id, effectOf(then[0] as Action, placeOf)]));

  return (jobs, start) => {
    const chosen = new Int8Array(jobs.length);
    const pools = new Map<string, PeerPool>();
    for (const { feature, servers } of inventory)
      pools.set(feature, { servers: servers.map((server) => ({ ...server }) as ServerState), lastRoundRobin: -1 });

    class Cluster extends simjs.Entity {
      start(): void {
        this.expect(0);
      }

      // simjs runs the events of one instant in no stated order, and seats must come back before jobs ask.
      expect(index: number): void {
        this.setTimer((jobs[index] as PeerJob).atMs + 0.5 - this.time()).done(() => {
          this.ask(index);
          if (index + 1 < jobs.length) this.expect(index + 1);
        });
      }

      ask(index: number): void {
        const request = jobs[index] as PeerJob;
        const pool = pools.get(request.feature) as PeerPool;
        const matched = match({ request, situation: pool, now: start + request.atMs });
        const place = serverFor(
          pool,
          request.seats,
          matched.map((id) => effects.get(id) as Effect),
        );
        chosen[index] = place;
        if (place === REFUSED) return;
        const server = pool.servers[place] as ServerState;
        server.consumed += request.seats;
        this.setTimer(request.durationMs - 0.5).done(() => {
          server.consumed -= request.seats;
        });
      }
    }
    const sim = new simjs.Sim();
    sim.addEntity(Cluster);
    sim.simulate(Number.MAX_SAFE_INTEGER);
    return chosen;
  };
}
