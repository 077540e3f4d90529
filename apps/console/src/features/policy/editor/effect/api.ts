import type { EffectRoutes } from "@usher/server/contract";
import { createClient } from "../../../../api/client.ts";

export const effectApi = createClient<EffectRoutes>();
