import { addressOf, CANDIDATE, LIMITS, type Pool, type PoolName, type Server, targetsOf } from "@usher/engine";
import { type TriedDraft, triedActions } from "./tried-draft.ts";

const USUAL_TARGETS = ["lic01", "lic02", "lic03"];
const USUAL_PORT = 27000;
const USUAL_SEATS = 20;

function mockServer(target: string): Server {
  const [, host = target, port = USUAL_PORT] = /^(.*):(\d+)$/.exec(target) ?? [];
  const address = { host, port: Number(port) };
  return {
    id: addressOf(address),
    ...address,
    total: USUAL_SEATS,
    consumed: 0,
    reserved: 0,
    healthy: true,
    costPerSeatHour: 0,
  };
}

/** Stands in for a pool that the inventory lacks: the servers that the draft names, made up to at least three. */
export function mockPool({ vendor, feature }: PoolName, draft: TriedDraft | undefined): Pool {
  const targets = triedActions(draft)
    .flatMap(targetsOf)
    .map(({ target }) => target);
  const named = targets.filter((target) => target !== CANDIDATE).map(mockServer);
  const servers = [...new Map(named.map((server) => [server.id.toLowerCase(), server])).values()];
  const spare = USUAL_TARGETS.filter((name) => !servers.some(({ host }) => host.toLowerCase().startsWith(name)));
  const padding = spare.slice(0, Math.max(0, USUAL_TARGETS.length - servers.length)).map(mockServer);
  return { vendor, feature, servers: [...servers, ...padding].slice(0, LIMITS.serversInPool) };
}
