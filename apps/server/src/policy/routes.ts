import { BUILT_IN_RULES, LIMITS, reservationSchema, ruleSchema } from "@usher/engine";
import { Hono } from "hono";
import type { ApiEnv } from "../http/context.ts";
import { CHECK_LIMITS, checkSchema } from "./check.ts";
import { documentRoutes } from "./document-routes.ts";
import { listRoutes } from "./list-routes.ts";
import { poolRoutes } from "./pool-routes.ts";
import type { PolicyService } from "./service.ts";

export function policyRoutes(services: { policy: PolicyService; now(): number }) {
  const { policy } = services;
  return new Hono<ApiEnv>()
    .route("/", listRoutes(services))
    .route(
      "/rules/router-admission",
      documentRoutes(policy, { kind: "rule", schema: ruleSchema, limit: LIMITS.rules, builtIns: BUILT_IN_RULES }),
    )
    .route(
      "/reservations",
      documentRoutes(policy, { kind: "reservation", schema: reservationSchema, limit: LIMITS.reservations }),
    )
    .route("/checks", documentRoutes(policy, { kind: "check", schema: checkSchema, limit: CHECK_LIMITS.checks }))
    .route("/", poolRoutes(services));
}

export type PolicyRoutes = ReturnType<typeof policyRoutes>;
