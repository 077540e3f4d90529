import { HOUR_MS } from "@usher/engine";
import { Hono } from "hono";
import { z } from "zod";
import type { Core } from "../core.ts";
import { type ApiEnv, localeOf } from "../http/context.ts";
import { Problem } from "../http/problem.ts";
import { route } from "../http/route.ts";
import { attentionSchema, itemNameSchema } from "./item.ts";
import { messages } from "./messages.ts";
import type { AttentionService } from "./service.ts";

const MOST_HOURS = 90 * 24;

const snoozeSchema = z.strictObject({
  ...itemNameSchema.shape,
  hours: z.number().min(0).max(MOST_HOURS).describe("0 ends the snooze"),
});

export function attentionRoutes({ attention, now }: Core & { attention: AttentionService }) {
  return new Hono<ApiEnv>()
    .get(
      "/attention",
      route({ role: "viewer", summary: "What needs a person now", responses: { 200: attentionSchema } }),
      async (c) => c.json(await attention.list(localeOf(c)), 200),
    )
    .post(
      "/attention/snooze",
      route({
        role: "editor",
        summary: "Set an item aside for everyone, for some hours or until it goes",
        body: snoozeSchema,
        responses: { 200: attentionSchema, 404: "Its cause has gone" },
      }),
      async (c) => {
        const { hours, ...name } = c.req.valid("json");
        const snooze = hours === 0 ? undefined : { until: now() + Math.ceil(hours * HOUR_MS), by: c.var.caller.name };
        if (!(await attention.snooze(name, snooze))) throw new Problem(404, "NotFound", messages[localeOf(c)].gone);
        return c.json(await attention.list(localeOf(c)), 200);
      },
    );
}

export type AttentionRoutes = ReturnType<typeof attentionRoutes>;
