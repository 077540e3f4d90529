import { ownSeats, type Pool, type SeatRequest, type Server, type SpentAmount, usedSeats } from "@usher/engine";
import { domainIn, type Model } from "../logic/solver.ts";
import { factVariable, knowledgeVariable, type Pass, UP } from "../variables.ts";
import { exampleAmount, exampleSpent } from "./example-spent.ts";
import { poolCounts, withCounts } from "./seat-counts.ts";

function sum(servers: Server[], countOf: (server: Server) => number): number {
  return servers.reduce((total, server) => total + (server.healthy ? countOf(server) : 0), 0);
}

function hasPrice(server: Server, model: Model, pass: Pass): boolean {
  return domainIn(model, factVariable("serverCostPerSeatHour", pass)).has(server.costPerSeatHour);
}

function inState(given: Server, model: Model, pass: Pass, seats: number): Server | undefined {
  const server = hasPrice(given, model, pass)
    ? given
    : { ...given, costPerSeatHour: exampleAmount(model, "serverCostPerSeatHour", pass) };
  const isUp = domainIn(model, knowledgeVariable(pass)).has(UP);
  return isUp ? withCounts(server, model, pass, seats) : { ...server, healthy: false };
}

/** Shares what the pool facts still need among the servers that no pass has claimed. */
function fillRest(servers: Server[], claimed: Map<number, Server>, model: Model, seats: number): Server[] | undefined {
  const fixed = [...claimed.values()];
  const rest = servers.filter((_, index) => !claimed.has(index));
  const least = { total: sum(fixed, ownSeats), used: sum(fixed, usedSeats) };
  const usualTotal = least.total + sum(rest, ownSeats);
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

/** States of the pool, and of the month's spending, that may give the model's facts. The engine decides whether one does. */
export function* examplePools(
  pool: Pool,
  model: Model,
  passes: readonly Pass[],
  request: SeatRequest,
): Generator<{ pool: Pool; spent: SpentAmount[] }> {
  const { seats } = request;
  const idle = pool.servers.map(
    (server): Server => ({ ...server, consumed: 0, reserved: 0, healthy: true, limit: undefined }),
  );
  const claimed = new Map<number, Server>();
  const passOf = new Map<number, Pass>();
  const couldBe = (server: Server, pass: Pass): boolean =>
    domainIn(model, factVariable("serverId", pass)).has(server.id) &&
    domainIn(model, factVariable("serverName", pass)).has(server.host);
  const choicesOf = (pass: Pass): number => idle.filter((server) => couldBe(server, pass)).length;
  for (const pass of passes.toSorted((a, b) => choicesOf(a) - choicesOf(b))) {
    const free = idle.filter((server, place) => !claimed.has(place) && couldBe(server, pass));
    const chosen = free.find((server) => hasPrice(server, model, pass)) ?? free[0];
    const server = chosen && inState(chosen, model, pass, seats);
    if (chosen === undefined || server === undefined) return;
    claimed.set(idle.indexOf(chosen), server);
    passOf.set(idle.indexOf(chosen), pass);
  }
  const filled = fillRest(idle, claimed, model, seats);
  if (filled !== undefined)
    yield {
      pool: { ...pool, servers: filled },
      spent: exampleSpent(model, request, pool, (index) => passOf.get(index)),
    };
  // Some findings need a rule to match in every pass.
  if (passes.length !== 1) return;
  const servers = idle.map((server) => inState(server, model, 0, seats) ?? server);
  yield { pool: { ...pool, servers }, spent: exampleSpent(model, request, pool, () => 0) };
}
