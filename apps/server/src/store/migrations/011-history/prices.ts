import type { Database } from "../../store.ts";

type Tables = { revision_changes: { revision: number; kind: string; after_json: string | null } };

interface Pool {
  vendor: string;
  feature: string;
  servers: { host: string; port: number; costPerSeatHour?: number }[];
}

/** `server` is a `host:port`. */
export type PriceAt = (pool: Omit<Pool, "servers">, server: string, revision: number) => number | undefined;

/** Each server's price at each revision. A server that has since been renamed or removed keeps its last. */
export async function readPrices(db: Database): Promise<PriceAt> {
  const keyOf = ({ vendor, feature }: Omit<Pool, "servers">, server: string): string =>
    JSON.stringify([vendor, feature, server.toLowerCase()]);
  const prices = new Map<string, { revision: number; price: number | undefined }[]>();
  const changes = db.withTables<Tables>().selectFrom("revision_changes").select(["revision", "after_json"]);
  for (const { revision, after_json } of await changes.where("kind", "=", "pool").orderBy("revision").execute()) {
    if (after_json === null) continue;
    const pool: Pool = JSON.parse(after_json);
    for (const { host, port, costPerSeatHour: price } of pool.servers) {
      const key = keyOf(pool, `${host}:${port}`);
      const known = prices.get(key) ?? [];
      if (known.at(-1)?.price !== price) prices.set(key, [...known, { revision, price }]);
    }
  }
  return (pool, server, revision) =>
    prices.get(keyOf(pool, server))?.findLast((each) => each.revision <= revision)?.price;
}
