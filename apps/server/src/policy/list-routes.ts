import {
  BUILT_IN_RULES,
  byRunningOrder,
  isBuiltIn,
  type Reservation,
  type Rule,
  reservationSchema,
  ruleSchema,
  statusAt,
} from "@usher/engine";
import { Hono } from "hono";
import { z } from "zod";
import { type ApiEnv, localeOf } from "../http/context.ts";
import { etagOf } from "../http/preconditions.ts";
import { route } from "../http/route.ts";
import { type Check, checkSchema } from "./check.ts";
import type { Kind } from "./policy-set.ts";
import { checkResultSchema, runChecks } from "./run-checks.ts";
import { isSample } from "./samples.ts";
import type { PolicyService } from "./service.ts";

const metaSchema = z.object({ id: z.string(), etag: z.string(), builtIn: z.boolean(), sample: z.boolean() });

/** What a list knows of an item beyond the document, which stays exactly as it was saved. */
export type ItemMeta = z.infer<typeof metaSchema>;

const listShape = { revision: z.int(), meta: z.array(metaSchema).describe("One for each item, in the same order") };
const query = z.object({ all: z.stringbool().optional().describe("Adds the disabled and out-of-window ones") });

export function listRoutes({ policy, now }: { policy: PolicyService; now(): number }) {
  function applied<Item extends Rule | Reservation>(items: readonly Item[]): Item[] {
    const time = now();
    return items.filter((item) => statusAt(item, time) === "enabled");
  }

  function metaOf(kind: Kind, items: readonly (Rule | Reservation | Check)[]): ItemMeta[] {
    return items.map((item) => ({
      id: item.id,
      etag: etagOf(policy.revisionOf(item)),
      builtIn: isBuiltIn(item.id),
      sample: isSample(kind, item),
    }));
  }

  return new Hono<ApiEnv>()
    .get(
      "/rules/router-admission",
      route({
        role: "viewer",
        summary: "The rules applied now, built-ins included, in running order",
        publicRead: (c) => [undefined, "false"].includes(c.req.query("all")),
        query,
        responses: { 200: z.object({ ...listShape, rules: z.array(ruleSchema) }) },
      }),
      (c) => {
        const { revision, rules: saved } = policy.current();
        const rules = BUILT_IN_RULES.concat(c.req.valid("query").all ? saved : applied(saved)).sort(byRunningOrder);
        return c.json({ revision, rules, meta: metaOf("rule", rules) }, 200);
      },
    )
    .get(
      "/reservations",
      route({
        role: "viewer",
        summary: "The reservations in force now, by id",
        query,
        responses: { 200: z.object({ ...listShape, reservations: z.array(reservationSchema) }) },
      }),
      (c) => {
        const { revision, reservations: saved } = policy.current();
        const reservations = c.req.valid("query").all ? [...saved] : applied(saved);
        return c.json({ revision, reservations, meta: metaOf("reservation", reservations) }, 200);
      },
    )
    .get(
      "/checks",
      route({
        role: "viewer",
        summary: "The checks, by id, and how each fares under the saved rules",
        responses: {
          200: z.object({ ...listShape, checks: z.array(checkSchema), results: z.array(checkResultSchema) }),
        },
      }),
      async (c) => {
        const state = policy.current();
        const { revision, checks } = state;
        const results = await runChecks(checks, state, localeOf(c));
        return c.json({ revision, checks, meta: metaOf("check", checks), results }, 200);
      },
    );
}
