import type { AnalysisRoutes } from "@usher/server/analysis/routes.ts";
import { createClient } from "../../../api/client.ts";

export const analysisApi = createClient<AnalysisRoutes>();
