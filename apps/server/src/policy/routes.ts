import { BUILT_IN_RULES } from "@usher/engine";
import { Hono } from "hono";
import type { ApiEnv } from "../http/context.ts";
import { documentRoutes } from "./document-routes.ts";
import { editRoutes } from "./edit-routes.ts";
import { fileRoutes } from "./files/routes.ts";
import { historyRoutes } from "./history/routes.ts";
import { listRoutes } from "./list-routes.ts";
import { poolRoutes } from "./pool-routes.ts";
import type { PreviewDeps } from "./preview.ts";

export function policyRoutes(services: PreviewDeps) {
  return new Hono<ApiEnv>()
    .route("/", listRoutes(services))
    .route("/rules/router-admission", documentRoutes(services, "rule", BUILT_IN_RULES))
    .route("/reservations", documentRoutes(services, "reservation"))
    .route("/lists", documentRoutes(services, "list"))
    .route("/checks", documentRoutes(services, "check"))
    .route("/", poolRoutes(services))
    .route("/edits", editRoutes(services))
    .route("/history", historyRoutes(services))
    .route("/policy", fileRoutes(services));
}

export type PolicyRoutes = ReturnType<typeof policyRoutes>;
