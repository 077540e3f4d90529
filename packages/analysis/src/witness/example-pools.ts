import { type Pool, type Server, usedSeats } from "@usher/engine";
import { domainIn, type Model } from "../logic/solver.ts";
import { factVariable, knowledgeVariable, type Pass, UP } from "../variables.ts";
import { poolCounts, withCounts } from "./seat-counts.ts";

function sum(servers: Server[], countOf: (server: Server) => number): number {
  return servers.reduce((total, server) => total + (server.healthy ? countOf(server) : 0), 0);
}

function inState(server: Server, model: Model, pass: Pass, seats: number): Server | undefined {
  const isUp = domainIn(model, knowledgeVariable(pass)).has(UP);
  return isUp ? withCounts(server, model, pass, seats) : { ...server, healthy: false };
}

/** Shares what the pool facts still need among the servers that no pass has claimed. */
function fillRest(servers: Server[], claimed: Map<number, Server>, model: Model, seats: number): Server[] | undefined {
  const fixed = [...claimed.values()];
  const rest = servers.filter((_, index) => !claimed.has(index));
  const least = { total: sum(fixed, ({ total = 0 }) => total), used: sum(fixed, usedSeats) };
  const usualTotal = least.total + sum(rest, ({ total = 0 }) => total);
  const counts = poolCounts(model, usualTotal, least, seats);
  if (counts === undefined) return undefined;
  const [total, used] = counts;
  const isUsual = total === usualTotal && used === least.used;
  const share = (amount: number, server: Server): number => Math.floor((amount + rest.indexOf(server)) / rest.length);
  return servers.map((server, index) => {
    if (claimed.has(index) || isUsual) return claimed.get(index) ?? server;
    return { ...server, total: share(total - least.total, server), consumed: share(used - least.used, server) };
  });
}

/** States of the pool that may give the model's facts. The engine decides whether one does. */
export function* examplePools(pool: Pool, model: Model, passes: readonly Pass[], seats: number): Generator<Pool> {
  const idle = pool.servers.map(
    (server): Server => ({ ...server, consumed: 0, reserved: 0, healthy: true, limit: undefined }),
  );
  const claimed = new Map<number, Server>();
  const couldBe = (server: Server, pass: Pass): boolean =>
    domainIn(model, factVariable("serverId", pass)).has(server.id) &&
    domainIn(model, factVariable("serverName", pass)).has(server.host);
  const choicesOf = (pass: Pass): number => idle.filter((server) => couldBe(server, pass)).length;
  for (const pass of passes.toSorted((a, b) => choicesOf(a) - choicesOf(b))) {
    const index = idle.findIndex((server, place) => !claimed.has(place) && couldBe(server, pass));
    const server = index < 0 ? undefined : inState(idle[index] as Server, model, pass, seats);
    if (server === undefined) return;
    claimed.set(index, server);
  }
  const filled = fillRest(idle, claimed, model, seats);
  if (filled !== undefined) yield { ...pool, servers: filled };
  // Some findings need a rule to match in every pass.
  if (passes.length === 1) yield { ...pool, servers: idle.map((server) => inState(server, model, 0, seats) ?? server) };
}
