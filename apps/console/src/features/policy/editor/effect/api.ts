import type { EffectRoutes } from "@usher/server/effect/routes.ts";
import { createClient } from "../../../../api/client.ts";

export const effectApi = createClient<EffectRoutes>();
