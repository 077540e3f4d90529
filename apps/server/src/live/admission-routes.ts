import type { SeatRequest } from "@usher/engine";
import { Hono } from "hono";
import { type ApiContext, type ApiEnv, localeOf } from "../http/context.ts";
import { route } from "../http/route.ts";
import { notAdmitted, notStarted, REFUSALS } from "./answers.ts";
import { hangUpSignal } from "./hold.ts";
import { admit, check } from "./operations/admit.ts";
import { grantedSchema } from "./operations/granted.ts";
import { release } from "./operations/release.ts";
import { admissionSchema, batchSchema, dispatchSchema, grantedListSchema } from "./schemas.ts";
import type { LiveServices } from "./service.ts";
import type { Job, Order } from "./state/admission.ts";

const headers = { "Idempotency-Key": "A repeat gets the same admission for as long as it holds its seats" };

function orderOf(c: ApiContext, requests: SeatRequest[], job: Job | undefined): Order {
  const key = c.env.incoming.headers["idempotency-key"] as string | undefined;
  return { requests, job, key: (job === undefined && key) || undefined };
}

function withoutJob({ job: _, ...request }: SeatRequest & { job?: Job }): SeatRequest {
  return request;
}

export function admissionRoutes({ live, policy }: LiveServices) {
  return new Hono<ApiEnv>()
    .post(
      "/admissions",
      route({
        role: "scheduler",
        summary: "Ask for seats",
        body: admissionSchema,
        headers,
        responses: { 201: grantedSchema, ...REFUSALS },
      }),
      async (c) => {
        const body = c.req.valid("json");
        const order = orderOf(c, [body.job === undefined ? body : withoutJob(body)], body.job);
        const result = await live.submit((group) => admit(group, order));
        if (result.outcome !== "Admitted") return notAdmitted(result, policy.current().pools, localeOf(c));
        return c.json(result.admissions[0], 201);
      },
    )
    .post(
      "/admissions/batch",
      route({
        role: "scheduler",
        summary: "Ask for all of one job's seats, or none",
        body: batchSchema,
        headers,
        responses: { 201: grantedListSchema, ...REFUSALS },
      }),
      async (c) => {
        const { requests, job } = c.req.valid("json");
        const order = orderOf(c, requests, job);
        const result = await live.submit((group) => admit(group, order));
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
        const request = c.req.valid("json");
        const result = await live.read((moment) => check(moment, [request]));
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
        const { requests } = c.req.valid("json");
        const result = await live.read((moment) => check(moment, requests));
        return result.outcome === "Admitted"
          ? c.json(result)
          : notAdmitted(result, policy.current().pools, localeOf(c));
      },
    )
    .post(
      "/admissions/:id/dispatch",
      route({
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
      async (c) => {
        const { hosts, leaseSeconds } = c.req.valid("json");
        const options = { hosts, leaseMs: leaseSeconds && leaseSeconds * 1000 };
        const result = await live.dispatch(c.req.param("id"), options, () => hangUpSignal(c));
        return result?.outcome === "Started" ? c.json(result.admission) : notStarted(result, localeOf(c));
      },
    )
    .delete(
      "/admissions/:id",
      route({ role: "scheduler", summary: "Release the seats", responses: { 204: "Released, now or before" } }),
      async (c) => {
        const id = c.req.param("id");
        await live.submit((group) => release(group, id));
        return c.body(null, 204);
      },
    );
}
