import type { SeatRequest } from "@usher/engine";
import { Hono } from "hono";
import type { z } from "zod";
import { checksAtCommit } from "../access/gate.ts";
import { type ApiContext, type ApiEnv, localeOf } from "../http/context.ts";
import { invalidInput } from "../http/input.ts";
import { route } from "../http/route.ts";
import { notAdmitted, notStarted, REFUSALS, waitingSchema } from "./answers.ts";
import { linesFor } from "./line.ts";
import { messages } from "./messages.ts";
import { type AdmitResult, admit, check, type Order } from "./operations/admit.ts";
import { grantedSchema } from "./operations/granted.ts";
import { release } from "./operations/release.ts";
import { admissionSchema, batchSchema, dispatchSchema, grantedListSchema } from "./schemas.ts";
import type { LiveServices } from "./service.ts";

/** A proxy would drop a longer call anyway, and the caller loses nothing by asking again. */
const MAX_WAIT_SECONDS = 3600;

const headers = {
  "Idempotency-Key": "A repeat gets the same place in the queue, or the same admission while it holds its seats",
  Prefer: "wait=N: a job that waits is answered as soon as it has its seats, or after N seconds",
};

type Terms = Omit<z.output<typeof batchSchema>, "requests">;

function readOrder(c: ApiContext, requests: SeatRequest[], { job, wait, priority, timeLimitMs }: Terms): Order {
  const key = (job === undefined && (c.env.incoming.headers["idempotency-key"] as string | undefined)) || undefined;
  // A call that will not wait must not pass those that do.
  return { requests, schedulerJob: job, key, waits: wait, priority: wait ? priority : 0, timeLimitMs };
}

function readSingle(c: ApiContext, body: z.output<typeof admissionSchema>): Order {
  const { vendor, feature, user, clientHost, clientAddress, seats, groups, queue, project } = body;
  const request: SeatRequest = { vendor, feature, user, clientHost, seats, groups, queue, project };
  // A repeated order is compared with this one key for key.
  if (clientAddress !== undefined) request.clientAddress = clientAddress;
  return readOrder(c, [request], body);
}

/** RFC 7240: names are in any case, a value may be quoted, and a preference that cannot be read is ignored. */
function preferredWaitMs(c: ApiContext): number {
  const seconds = /(?:^|,)\s*wait\s*=\s*"?(\d+)"?\s*(?:[,;]|$)/i.exec(c.req.header("Prefer") ?? "")?.[1];
  return Math.min(Number(seconds ?? 0), MAX_WAIT_SECONDS) * 1000;
}

export function admissionRoutes(services: LiveServices) {
  const { live, policy } = services;
  const lineOf = linesFor(services);

  function ask(c: ApiContext, order: Order): Promise<AdmitResult> {
    if (!order.waits) return live.submit(lineOf(c).guard((group) => admit(group, order)));
    if (order.schedulerJob === undefined && order.key === undefined) {
      throw invalidInput([{ path: "wait", message: messages[localeOf(c)].waitNeedsName }], localeOf(c));
    }
    return live.admitOrWait(order, preferredWaitMs(c), lineOf(c));
  }

  return new Hono<ApiEnv>()
    .post(
      "/admissions",
      route(
        checksAtCommit({
          role: "scheduler",
          summary: "Ask for seats",
          body: admissionSchema,
          headers,
          responses: { 201: grantedSchema, 202: waitingSchema, ...REFUSALS },
        }),
      ),
      async (c) => {
        const result = await ask(c, readSingle(c, c.req.valid("json")));
        if (result.outcome !== "Admitted") return notAdmitted(result, policy.current().pools, localeOf(c));
        return c.json(result.admissions[0], 201);
      },
    )
    .post(
      "/admissions/batch",
      route(
        checksAtCommit({
          role: "scheduler",
          summary: "Ask for all of one job's seats, or none",
          body: batchSchema,
          headers,
          responses: { 201: grantedListSchema, 202: waitingSchema, ...REFUSALS },
        }),
      ),
      async (c) => {
        const body = c.req.valid("json");
        const result = await ask(c, readOrder(c, body.requests, body));
        if (result.outcome !== "Admitted") return notAdmitted(result, policy.current().pools, localeOf(c));
        return c.json({ admissions: result.admissions }, 201);
      },
    )
    .post(
      "/admissions/check",
      route({
        role: "scheduler",
        summary: "The answer that a request would get; books and counts nothing",
        body: admissionSchema,
        responses: { 200: "It would be admitted, on `server`", ...REFUSALS },
      }),
      async (c) => {
        const order = readSingle(c, c.req.valid("json"));
        const result = await live.read((view) => check(view, order));
        if (result.outcome !== "Admitted") return notAdmitted(result, policy.current().pools, localeOf(c));
        return c.json({ outcome: result.outcome, server: result.servers[0] });
      },
    )
    .post(
      "/admissions/batch/check",
      route({
        role: "scheduler",
        summary: "The answer that a batch would get; books and counts nothing",
        body: batchSchema,
        responses: { 200: "It would be admitted, on `servers`", ...REFUSALS },
      }),
      async (c) => {
        const body = c.req.valid("json");
        const result = await live.read((view) => check(view, readOrder(c, body.requests, body)));
        return result.outcome === "Admitted"
          ? c.json(result)
          : notAdmitted(result, policy.current().pools, localeOf(c));
      },
    )
    .post(
      "/admissions/:id/dispatch",
      route(
        checksAtCommit({
          role: "scheduler",
          summary: "Start the job, which may wait for a throttle",
          body: dispatchSchema,
          optionalBody: true,
          responses: {
            200: grantedSchema,
            404: "Released or expired",
            409: "NoCapacity",
            503: "ThrottleDeferred, with Retry-After",
          },
        }),
      ),
      async (c) => {
        const { hosts, leaseSeconds } = c.req.valid("json");
        const options = { hosts, leaseMs: leaseSeconds && leaseSeconds * 1000 };
        const result = await live.dispatch(c.req.param("id"), options, lineOf(c));
        return result?.outcome === "Started" ? c.json(result.admission) : notStarted(result, localeOf(c));
      },
    )
    .delete(
      "/admissions/:id",
      route(
        checksAtCommit({
          role: "scheduler",
          summary: "Release the seats, or leave the queue",
          responses: { 204: "Released, now or before" },
        }),
      ),
      async (c) => {
        const id = c.req.param("id");
        await live.submit(lineOf(c).guard((group) => release(group, id)));
        return c.body(null, 204);
      },
    );
}
