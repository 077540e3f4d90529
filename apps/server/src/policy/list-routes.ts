import {
  BUILT_IN_RULES,
  byRunningOrder,
  checkSchema,
  type DocumentKind,
  isBuiltIn,
  listSchema,
  type Reservation,
  type Rule,
  reservationSchema,
  ruleSchema,
  statusAt,
} from "@usher/engine";
import { Hono } from "hono";
import { z } from "zod";
import { type ApiEnv, localeOf } from "../http/context.ts";
import { largeJson } from "../http/large-json.ts";
import { etagOf } from "../http/preconditions.ts";
import { route } from "../http/route.ts";
import { usersByList } from "./list-users.ts";
import { type SavedPolicy, savedVersion } from "./policy-state.ts";
import { checkResultSchema, runChecks } from "./run-checks.ts";
import { isUneditedSample } from "./samples.ts";
import type { PolicyService } from "./service.ts";

const metaSchema = z.object({
  id: z.string(),
  etag: z.string(),
  version: z.int(),
  builtIn: z.boolean(),
  sample: z.boolean(),
});

/** What a list knows of an item beyond the document, which stays exactly as it was saved. */
export type ItemMeta = z.infer<typeof metaSchema>;

const listShape = { revision: z.int(), meta: z.array(metaSchema).describe("One for each item, in the same order") };
const query = z.object({ all: z.stringbool().optional().describe("Adds the disabled and out-of-window ones") });

const listMetaSchema = metaSchema.extend({
  usedBy: z.array(z.object({ kind: z.enum(["rule", "reservation"]), id: z.string() })),
});

function describeItems(saved: SavedPolicy, kind: DocumentKind, items: readonly { id: string }[]): ItemMeta[] {
  return items.map(({ id }) => {
    const version = savedVersion(saved, { kind, id });
    const builtIn = kind === "rule" && isBuiltIn(id);
    return { id, etag: etagOf(version), version, builtIn, sample: isUneditedSample(saved, kind, id) };
  });
}

export function listRoutes({ policy, now }: { policy: PolicyService; now(): number }) {
  function applied<Item extends Rule | Reservation>(items: readonly Item[]): Item[] {
    const time = now();
    return items.filter((item) => statusAt(item, time) === "enabled");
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
        const saved = policy.current();
        const rules = BUILT_IN_RULES.concat(c.req.valid("query").all ? saved.rules : applied(saved.rules)).sort(
          byRunningOrder,
        );
        return largeJson(c, { revision: saved.revision, rules, meta: describeItems(saved, "rule", rules) });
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
        const saved = policy.current();
        const reservations = c.req.valid("query").all ? [...saved.reservations] : applied(saved.reservations);
        return largeJson(c, {
          revision: saved.revision,
          reservations,
          meta: describeItems(saved, "reservation", reservations),
        });
      },
    )
    .get(
      "/lists",
      route({
        role: "viewer",
        summary: "The named lists, by id, and where each is used",
        responses: { 200: z.object({ revision: z.int(), lists: z.array(listSchema), meta: z.array(listMetaSchema) }) },
      }),
      async (c) => {
        const saved = policy.current();
        const users = await usersByList(saved);
        const meta = describeItems(saved, "list", saved.lists).map((item) => ({
          ...item,
          usedBy: users.get(item.id) ?? [],
        }));
        return largeJson(c, { revision: saved.revision, lists: [...saved.lists], meta });
      },
    )
    .get(
      "/checks",
      route({
        role: "viewer",
        summary: "The checks, by id, and how each fares under the rules in force now",
        responses: {
          200: z.object({ ...listShape, checks: z.array(checkSchema), results: z.array(checkResultSchema) }),
        },
      }),
      async (c) => {
        const state = policy.current();
        const { revision, checks } = state;
        const results = await runChecks(checks, state, localeOf(c), now());
        return largeJson(c, { revision, checks, meta: describeItems(state, "check", checks), results });
      },
    );
}
