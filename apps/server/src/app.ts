import { Hono } from "hono";
import { accountRoutes } from "./access/account-routes.ts";
import { accessGate } from "./access/gate.ts";
import { sessionRoutes } from "./access/session-routes.ts";
import { SIGN_IN_ROOT, signInRoutes } from "./access/sign-in-routes.ts";
import { adviceRoutes } from "./advice/routes.ts";
import { analysisRoutes } from "./analysis/routes.ts";
import { budgetRoutes } from "./budgets/routes.ts";
import { effectRoutes } from "./effect/routes.ts";
import { consoleFiles } from "./http/console-files.ts";
import type { ApiEnv } from "./http/context.ts";
import { answerError, answerNotFound } from "./http/error-handler.ts";
import { openApiRoutes } from "./http/openapi.ts";
import { API_ROOT } from "./http/route.ts";
import { importsRoutes } from "./imports/routes.ts";
import { limiterGuard } from "./limiter/guard.ts";
import { limiterRoutes } from "./limiter/routes.ts";
import { liveRoutes } from "./live/routes.ts";
import { operationRoutes } from "./operation/routes.ts";
import { optionsRoutes } from "./options/routes.ts";
import { policyRoutes } from "./policy/routes.ts";
import { pollingRoutes } from "./polling/routes.ts";
import { proposalRoutes } from "./proposals/routes.ts";
import type { Services } from "./services.ts";
import { simulationRoutes } from "./simulation/routes.ts";
import { usageRoutes } from "./usage/routes.ts";

export function createApp(services: Services, consoleDir: string | undefined): Hono<ApiEnv> {
  const app = new Hono<ApiEnv>();
  app.onError(answerError(services));
  app.notFound(answerNotFound);

  const gate = accessGate(services);
  app.use("/api/*", gate);
  app.use("/api/*", limiterGuard(services));
  app.route(API_ROOT, sessionRoutes(services));
  app.route(API_ROOT, accountRoutes(services));
  app.route(API_ROOT, policyRoutes(services));
  app.route(API_ROOT, liveRoutes(services));
  app.route(API_ROOT, pollingRoutes(services));
  app.route(API_ROOT, limiterRoutes(services));
  app.route(API_ROOT, simulationRoutes(services));
  app.route(API_ROOT, effectRoutes(services));
  app.route(API_ROOT, usageRoutes(services));
  app.route(API_ROOT, budgetRoutes(services));
  app.route(API_ROOT, adviceRoutes(services));
  app.route(API_ROOT, importsRoutes(services));
  app.route(API_ROOT, optionsRoutes(services));
  app.route(API_ROOT, analysisRoutes(services));
  app.route(API_ROOT, proposalRoutes(services));
  app.route(API_ROOT, openApiRoutes(app));

  app.use(`${SIGN_IN_ROOT}/*`, gate);
  app.route(SIGN_IN_ROOT, signInRoutes(services));
  app.use("/metrics", gate);
  app.route("/", operationRoutes(services));
  if (consoleDir !== undefined) app.route("/", consoleFiles(consoleDir));
  return app;
}
