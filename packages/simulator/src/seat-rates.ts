import { addressOf, type Pool, PoolMap, type PoolName, type Server, targetKeysOf } from "@usher/engine";

/** What one seat of a request takes, for as long as it is held. */
interface Rate {
  seats: number;
  costPerHour: number;
}

export interface DrawnRate extends Rate {
  pool: PoolName;
  /** Its position among the servers of all the pools. */
  server: number;
}

export interface ServerRates {
  /** Here. A server without a count has no seats of its own, though it may have a price. */
  own: Rate;
  /** In other pools. Only a job draws: a desktop's drawn checkout is a request by itself. */
  drawn: DrawnRate[];
  /** Both together. */
  whole: Rate;
}

function placeOf(servers: readonly Server[], address: string): number {
  const exact = servers.findIndex((server) => addressOf(server) === address);
  return exact >= 0 ? exact : servers.findIndex((server) => targetKeysOf(server).includes(address.toLowerCase()));
}

function findRates(pools: readonly Pool[]): ServerRates[] {
  const listed = new PoolMap<{ servers: Server[]; first: number }>();
  let first = 0;
  for (const pool of pools) {
    listed.set(pool, { servers: pool.servers, first });
    first += pool.servers.length;
  }
  return pools.flatMap(({ vendor, servers, draws = [] }) =>
    servers.map((server) => {
      const own = { seats: server.total === undefined ? 0 : 1, costPerHour: server.costPerSeatHour };
      const whole = { ...own };
      const drawn: DrawnRate[] = [];
      for (const { feature, seats } of draws) {
        const pool = { vendor, feature };
        const { servers = [], first = 0 } = listed.get(pool) ?? {};
        const place = placeOf(servers, addressOf(server));
        if (place < 0) continue;
        const costPerHour = seats * (servers[place] as Server).costPerSeatHour;
        drawn.push({ pool, server: first + place, seats, costPerHour });
        whole.seats += seats;
        whole.costPerHour += costPerHour;
      }
      return { own, drawn, whole };
    }),
  );
}

const known = new WeakMap<readonly Pool[], ServerRates[]>();

/** By position in the results' `servers`. */
export function ratesOf(pools: readonly Pool[]): ServerRates[] {
  const rates = known.get(pools) ?? findRates(pools);
  known.set(pools, rates);
  return rates;
}
