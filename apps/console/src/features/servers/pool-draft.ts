import {
  addressOf,
  type LicenceManager,
  type Locale,
  type Pool,
  type PoolName,
  poolSchema,
  type Validated,
  validate,
} from "@usher/engine";

export type ServerNumber = "port" | "total" | "consumed" | "reserved" | "limit" | "costPerSeatHour";

/** A server as its controls hold it. Blank text and null mean the default. */
export interface ServerDraft extends Record<ServerNumber, number | null> {
  /** Names the row while its host and its place change. */
  row: number;
  id: string;
  host: string;
  healthy: boolean;
  manager: LicenceManager | "";
  triad: string[];
}

export interface PoolDraft extends PoolName {
  servers: ServerDraft[];
}

const FLEXLM_PORT = 27000;

export function draftOf({ vendor, feature, servers }: Pool): PoolDraft {
  return {
    vendor,
    feature,
    servers: servers.map(({ id, limit = null, manager = "" as const, triad = [], ...server }, row) => ({
      ...server,
      row,
      // An id that is only the address follows the address.
      id: id === addressOf(server) ? "" : id,
      limit,
      manager,
      triad,
    })),
  };
}

export function withNewServer(draft: PoolDraft): PoolDraft {
  const row = Math.max(-1, ...draft.servers.map((server) => server.row)) + 1;
  const port = draft.servers.at(-1)?.port ?? FLEXLM_PORT;
  const blank = { total: null, consumed: null, reserved: null, limit: null, costPerSeatHour: null };
  return {
    ...draft,
    servers: [...draft.servers, { row, id: "", host: "", port, ...blank, healthy: true, manager: "", triad: [] }],
  };
}

export function poolOf({ vendor, feature, servers }: PoolDraft, locale: Locale): Validated<Pool> {
  const given = servers.map(({ row: _row, host, triad, ...fields }) => ({
    ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null && value !== "")),
    host: host.trim(),
    ...(triad.length > 0 && { triad }),
  }));
  return validate(poolSchema, { vendor: vendor.trim(), feature: feature.trim(), servers: given }, locale);
}
