import type { FindRoutes } from "@usher/server/contract";
import { createClient } from "../../api/client.ts";

export const findApi = createClient<FindRoutes>();
