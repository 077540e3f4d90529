import { type Pool, type PoolName, poolSchema, poolsSchema } from "@usher/engine";
import { Hono } from "hono";
import { z } from "zod";
import { type ApiEnv, localeOf } from "../http/context.ts";
import { largeJson } from "../http/large-json.ts";
import { etagOf, honourIfMatch } from "../http/preconditions.ts";
import { Problem } from "../http/problem.ts";
import { route } from "../http/route.ts";
import { largeBody } from "./bodies/large-body.ts";
import { findDocument, replaceSections } from "./changes.ts";
import { madeFrom, type VersionedEdit } from "./edits.ts";
import { measureSection } from "./fingerprint.ts";
import { messages } from "./messages.ts";
import { type PolicyState, savedVersion } from "./policy-state.ts";
import { isSample, removingSamples } from "./samples.ts";
import type { PolicyService } from "./service.ts";
import { KEY_HEADER, overrideQuery, REFUSALS, readWriter } from "./write-request.ts";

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

/** From the content, so that saving a rule does not make a reader's pools stale. */
async function inventoryTag({ pools }: PolicyState): Promise<string> {
  return etagOf((await measureSection(pools)).digest);
}

export function poolRoutes({ policy }: { policy: PolicyService }) {
  function inventory({ revision, pools }: PolicyState): Inventory {
    const samples = policy.hasSamples() ? pools.filter((pool) => isSample("pool", pool)) : [];
    return { revision, pools: [...pools], samples: samples.map(({ vendor, feature }) => ({ vendor, feature })) };
  }

  return new Hono<ApiEnv>()
    .get(
      "/pools",
      route({ role: "viewer", summary: "The inventory, with its ETag", responses: { 200: inventorySchema } }),
      async (c) => {
        const saved = policy.current();
        return largeJson(c, inventory(saved), { ETag: await inventoryTag(saved) });
      },
    )
    .get(
      "/pools/:id",
      route({
        role: "viewer",
        summary: "One pool, by vendor:feature. Its ETag is its version",
        responses: { 200: poolSchema, 404: "NotFound" },
      }),
      (c) => {
        const [id, saved] = [c.req.param("id"), policy.current()];
        const pool = findDocument(saved, "pool", id);
        if (!pool) throw new Problem(404, "NotFound", messages[localeOf(c)].notFound("pool", id));
        return c.json(pool, 200, { ETag: etagOf(savedVersion(saved, { kind: "pool", id })) });
      },
    )
    .put(
      "/pools",
      route({
        role: "editor",
        summary: "Replace the inventory",
        query: overrideQuery,
        ...largeBody("pools"),
        headers: { "If-Match": "Optional: the ETag that was read", ...KEY_HEADER },
        responses: {
          200: inventorySchema,
          409: "NeedsApproval",
          412: "PreconditionFailed: `current` is the saved inventory",
        },
      }),
      async (c) => {
        const writer = await readWriter(c);
        const { pools } = await policy.bodies.read("pools", c.var.bytes, writer.locale);
        const { state } = await policy.write({
          ...writer,
          action: "edit",
          async plan(saved) {
            honourIfMatch(c, await inventoryTag(saved), messages[writer.locale].poolsChanged, inventory(saved));
            return replaceSections(saved, { pools });
          },
        });
        return largeJson(c, inventory(state), { ETag: await inventoryTag(state) });
      },
    )
    .get(
      "/samples/removal",
      route({
        role: "viewer",
        summary: "The edits that would remove the samples, to propose",
        responses: { 200: z.object({ edits: z.array(z.unknown()) as z.ZodType<VersionedEdit[]> }) },
      }),
      (c) => {
        const saved = policy.current();
        return c.json({ edits: madeFrom(removingSamples(saved).edits, saved.revision) }, 200);
      },
    )
    .delete(
      "/samples",
      route({
        role: "editor",
        summary: "Remove the samples that nobody has edited",
        query: overrideQuery,
        headers: KEY_HEADER,
        responses: { 204: "Removed, also when repeated", 409: REFUSALS },
      }),
      async (c) => {
        await policy.write({ ...(await readWriter(c)), action: "removeSamples", plan: removingSamples });
        return c.body(null, 204);
      },
    );
}
