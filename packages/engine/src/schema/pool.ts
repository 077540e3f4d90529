import * as z from "zod";
import { LIMITS } from "../catalog/limits.ts";
import { addressOf, LICENCE_MANAGERS, type Pool, type PoolName, poolLabel, type Server } from "../model/pool.ts";
import { PoolMap } from "../model/pool-map.ts";
import { hostSchema, portSchema, targetSchema } from "./address.ts";
import { boundedList, distinctBy, nameSchema, positiveSeatsSchema, seatCountSchema } from "./fields.ts";
import type { ValidationWording } from "./messages.ts";
import { because } from "./validate.ts";

const serverFields = z.strictObject({
  id: nameSchema.optional(),
  host: hostSchema,
  port: portSchema,
  total: seatCountSchema.optional().describe("Required, unless the pool draws on another"),
  consumed: seatCountSchema.default(0),
  reserved: seatCountSchema.default(0),
  healthy: z.boolean().default(true),
  limit: seatCountSchema.optional(),
  costPerSeatHour: z.number().min(0).max(Number.MAX_SAFE_INTEGER).default(0),
  pricePerSeatYear: z.number().min(0).max(LIMITS.yearlyPrice).optional(),
  triad: z.array(targetSchema).length(3).optional(),
  manager: z.enum(LICENCE_MANAGERS).optional(),
  reportedAt: z.iso.datetime({ local: true, precision: z.TimePrecision.Minute }).optional(),
  expiries: boundedList(z.strictObject({ date: z.iso.date(), seats: seatCountSchema.optional() }), {
    max: LIMITS.listValues,
  }).optional(),
});

export type ServerInput = z.input<typeof serverFields>;

// `overwrite`, unlike `transform`, leaves the schema fit to publish as JSON Schema.
export const serverSchema = serverFields.overwrite(({ id, ...server }) => ({
  id: id ?? addressOf(server),
  ...server,
})) as unknown as z.ZodType<Server, ServerInput>;

const serversSchema = boundedList(serverSchema, { max: LIMITS.serversInPool })
  .superRefine(distinctBy("host", (server) => addressOf(server).toLowerCase()))
  .superRefine((servers, context) => {
    if (context.issues.length === 0) distinctBy<Server>("id", ({ id }) => id)(servers, context);
  });

export const poolSchema = z
  .strictObject({
    vendor: nameSchema,
    feature: nameSchema,
    servers: serversSchema,
    draws: boundedList(z.strictObject({ feature: nameSchema, seats: positiveSeatsSchema }), { max: LIMITS.draws })
      .superRefine(distinctBy("feature", ({ feature }) => feature))
      .optional()
      .describe("For each of its seats it takes so many of the same vendor's other pool, on the same server"),
  })
  .superRefine(({ feature, servers, draws }, context) => {
    const own = draws?.findIndex((draw) => draw.feature === feature) ?? -1;
    if (own >= 0)
      context.addIssue({ code: "custom", path: ["draws", own, "feature"], ...because((words) => words.drawsOnItself) });
    for (const [index, { total }] of draws?.length ? [] : servers.entries()) {
      if (total === undefined)
        context.addIssue({
          code: "custom",
          path: ["servers", index, "total"],
          ...because((words) => words.needsTotal),
        });
    }
  }) satisfies z.ZodType<Pool>;

/** A draw on a pool that is missing, or that draws on another. */
export interface BadDraw {
  /** The place of the pool that draws, and the path of the draw within it. */
  index: number;
  path: ["draws", number, "feature"];
  drawn: PoolName;
  say(words: ValidationWording): string;
}

export function badDraws(pools: readonly Pick<Pool, "vendor" | "feature" | "draws">[]): BadDraw[] {
  if (!pools.some(({ draws }) => draws?.length)) return [];
  const drawCounts = new PoolMap<number>();
  for (const pool of pools) drawCounts.set(pool, pool.draws?.length ?? 0);
  return pools.flatMap((pool, index) =>
    (pool.draws ?? []).flatMap(({ feature }, place): BadDraw[] => {
      const drawn = { vendor: pool.vendor, feature };
      const count = drawCounts.get(drawn);
      if (count === 0 || feature === pool.feature) return [];
      const problem = count === undefined ? "drawsOnMissing" : "drawsInChain";
      const say = (words: ValidationWording): string => words[problem](poolLabel(pool), poolLabel(drawn));
      return [{ index, path: ["draws", place, "feature"], drawn, say }];
    }),
  );
}

export const poolsSchema = boundedList(poolSchema, { max: LIMITS.pools })
  .superRefine(distinctBy("feature", poolLabel))
  .superRefine((pools, context) => {
    for (const { index, path, say } of badDraws(pools))
      context.addIssue({ code: "custom", path: [index, ...path], ...because(say) });
  });

export type PoolInput = z.input<typeof poolSchema>;
