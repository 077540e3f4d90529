import type { AnalysisRoutes } from "@usher/server/contract";
import { createClient } from "../../../api/client.ts";

export const analysisApi = createClient<AnalysisRoutes>();
