import type { FindRoutes } from "@usher/server/contract";
import type { InferResponseType } from "hono/client";
import { createClient } from "./client.ts";

export const findApi = createClient<FindRoutes>();

export type Found = InferResponseType<typeof findApi.find.$get, 200>;
