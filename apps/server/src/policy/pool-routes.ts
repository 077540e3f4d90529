import { type Pool, type PoolName, poolsSchema } from "@usher/engine";
import { Hono } from "hono";
import { z } from "zod";
import { type ApiEnv, localeOf } from "../http/context.ts";
import { etagOf, honourIfMatch } from "../http/preconditions.ts";
import { route } from "../http/route.ts";
import { digestOfSection } from "./fingerprint.ts";
import { messages } from "./messages.ts";
import { isSample, withoutSamples } from "./samples.ts";
import type { PolicyService, PolicyState } from "./service.ts";
import { NEEDS_OVERRIDE, overrideQuery, writerOf } from "./write-request.ts";

export interface Inventory {
  revision: number;
  pools: Pool[];
  samples: PoolName[];
}

const inventorySchema = z.object({
  revision: z.int(),
  pools: poolsSchema,
  samples: z.array(z.object({ vendor: z.string(), feature: z.string() })),
});

// What GET answers, or an import, can be sent back as it is.
const ignored = z.unknown().optional().describe("Ignored");
const BESIDE_POOLS = ["revision", "samples", "warnings", "servers", "uncounted", "checkouts"];
const bodySchema = z.strictObject({
  ...(Object.fromEntries(BESIDE_POOLS.map((key) => [key, ignored])) as object),
  pools: poolsSchema,
});

function inventoryOf({ revision, pools }: PolicyState): Inventory {
  const samples = pools.filter((pool) => isSample("pool", pool)).map(({ vendor, feature }) => ({ vendor, feature }));
  return { revision, pools: [...pools], samples };
}

/** From the content, so that saving a rule does not make a reader's pools stale. */
function tagOf({ pools }: PolicyState): string {
  return etagOf(digestOfSection(pools));
}

export function poolRoutes({ policy }: { policy: PolicyService }) {
  return new Hono<ApiEnv>()
    .get(
      "/pools",
      route({ role: "viewer", summary: "The inventory, with its ETag", responses: { 200: inventorySchema } }),
      (c) => c.json(inventoryOf(policy.current()), 200, { ETag: tagOf(policy.current()) }),
    )
    .put(
      "/pools",
      route({
        role: "editor",
        summary: "Replace the inventory",
        body: bodySchema,
        limitMb: 16,
        headers: { "If-Match": "Optional: the ETag that was read" },
        responses: { 200: inventorySchema, 412: "PreconditionFailed: `current` is the saved inventory" },
      }),
      async (c) => {
        const { state } = await policy.write({
          ...writerOf(c),
          action: "edit",
          plan(state) {
            honourIfMatch(c, tagOf(state), messages[localeOf(c)].poolsChanged, inventoryOf(state));
            return { pools: c.req.valid("json").pools };
          },
        });
        return c.json(inventoryOf(state), 200, { ETag: tagOf(state) });
      },
    )
    .delete(
      "/samples",
      route({
        role: "editor",
        summary: "Remove the sample rules, reservations, pools and checks",
        query: overrideQuery,
        responses: { 204: "Removed, also when repeated", 409: NEEDS_OVERRIDE },
      }),
      async (c) => {
        await policy.write({ ...writerOf(c), action: "removeSamples", plan: withoutSamples });
        return c.body(null, 204);
      },
    );
}
