import type { BudgetRoutes } from "@usher/server/budgets/routes.ts";
import { createClient } from "../../../api/client.ts";

export const api = createClient<BudgetRoutes>();
