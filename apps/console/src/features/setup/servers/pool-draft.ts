import {
  addressOf,
  LICENCE_MANAGERS,
  type Locale,
  type Pool,
  poolSchema,
  type Validated,
  validate,
} from "@usher/engine";
import * as z from "zod";

export type ServerNumber =
  "port" | "total" | "consumed" | "reserved" | "limit" | "costPerSeatHour" | "pricePerSeatYear";

const typedNumber = z.number().nullable();

/** A server as its controls hold it. Blank text and null mean the default. What has no control is carried along. */
const serverDraftSchema = z.looseObject({
  /** Names the row while its host and its place change. */
  row: z.number(),
  id: z.string(),
  host: z.string(),
  port: typedNumber,
  total: typedNumber,
  consumed: typedNumber,
  reserved: typedNumber,
  limit: typedNumber,
  costPerSeatHour: typedNumber,
  pricePerSeatYear: typedNumber.optional(),
  healthy: z.boolean(),
  manager: z.enum([...LICENCE_MANAGERS, ""]),
  triad: z.array(z.string()),
  expiries: z.array(z.object({ date: z.string(), seats: typedNumber })),
});

export const poolDraftSchema = z.object({
  vendor: z.string(),
  feature: z.string(),
  servers: z.array(serverDraftSchema),
  draws: z.array(z.object({ feature: z.string(), seats: typedNumber })).default([]),
});

export type ServerDraft = z.infer<typeof serverDraftSchema>;
export type PoolDraft = z.infer<typeof poolDraftSchema>;
export type DrawDraft = PoolDraft["draws"][number];

const FLEXLM_PORT = 27000;

export function toPoolDraft({ vendor, feature, servers, draws = [] }: Pool): PoolDraft {
  return {
    vendor,
    feature,
    draws,
    servers: servers.map(
      ({ id, total = null, limit = null, manager = "" as const, triad = [], expiries = [], ...server }, row) => ({
        total,
        ...server,
        row,
        // An id that is only the address follows the address.
        id: id === addressOf(server) ? "" : id,
        limit,
        manager,
        triad,
        expiries: expiries.map(({ date, seats = null }) => ({ date, seats })),
      }),
    ),
  };
}

export function withNewServer(draft: PoolDraft): PoolDraft {
  const row = Math.max(-1, ...draft.servers.map((server) => server.row)) + 1;
  const port = draft.servers.at(-1)?.port ?? FLEXLM_PORT;
  const blank = { total: null, consumed: null, reserved: null, limit: null, costPerSeatHour: null };
  return {
    ...draft,
    servers: [
      ...draft.servers,
      { row, id: "", host: "", port, ...blank, healthy: true, manager: "", triad: [], expiries: [] },
    ],
  };
}

function withoutBlanks(fields: object): object {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined && value !== null && value !== ""),
  );
}

export function readPoolDraft({ vendor, feature, servers, draws }: PoolDraft, locale: Locale): Validated<Pool> {
  const given = servers.map(({ row: _row, host, triad, expiries, pricePerSeatYear, ...fields }) => ({
    ...withoutBlanks({ ...fields, pricePerSeatYear: fields.costPerSeatHour ? null : pricePerSeatYear }),
    host: host.trim(),
    ...(triad.length > 0 && { triad }),
    ...(expiries.length > 0 && { expiries: expiries.map(withoutBlanks) }),
  }));
  const drawn = draws.map(({ feature, seats }) => withoutBlanks({ feature: feature.trim(), seats }));
  const pool = {
    vendor: vendor.trim(),
    feature: feature.trim(),
    servers: given,
    ...(draws.length > 0 && { draws: drawn }),
  };
  return validate(poolSchema, pool, locale);
}
