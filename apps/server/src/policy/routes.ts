import { BUILT_IN_RULES, reservationSchema, ruleSchema } from "@usher/engine";
import { Hono } from "hono";
import type { ApiEnv } from "../http/context.ts";
import type { Store } from "../store/store.ts";
import { checkSchema } from "./check.ts";
import { documentRoutes } from "./document-routes.ts";
import { fileRoutes } from "./files/routes.ts";
import { historyRoutes } from "./history/routes.ts";
import { listRoutes } from "./list-routes.ts";
import { poolRoutes } from "./pool-routes.ts";
import type { PreviewDeps } from "./preview.ts";

export function policyRoutes(services: PreviewDeps & { store: Store }) {
  const { policy } = services;
  return new Hono<ApiEnv>()
    .route("/", listRoutes(services))
    .route(
      "/rules/router-admission",
      documentRoutes(policy, { kind: "rule", schema: ruleSchema, builtIns: BUILT_IN_RULES }),
    )
    .route("/reservations", documentRoutes(policy, { kind: "reservation", schema: reservationSchema }))
    .route("/checks", documentRoutes(policy, { kind: "check", schema: checkSchema }))
    .route("/", poolRoutes(services))
    .route("/history", historyRoutes(services))
    .route("/policy", fileRoutes(services));
}

export type PolicyRoutes = ReturnType<typeof policyRoutes>;
