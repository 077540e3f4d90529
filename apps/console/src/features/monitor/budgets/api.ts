import type { BudgetRoutes } from "@usher/server/contract";
import { createClient } from "../../../api/client.ts";

export const api = createClient<BudgetRoutes>();
