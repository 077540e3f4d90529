import { isSpendingFact, type SpentAmount } from "@usher/engine";
import { Hono } from "hono";
import { z } from "zod";
import type { ApiEnv } from "../http/context.ts";
import { route } from "../http/route.ts";
import type { BudgetsServices } from "./service.ts";

const askerQuery = z.object({
  vendor: z.string(),
  user: z.string(),
  project: z.string().default(""),
  always: z.enum(["true", "false"]).optional().describe("Count even if no saved rule tests a budget fact"),
});

function concerns(spent: SpentAmount, { vendor, user, project }: z.output<typeof askerQuery>): boolean {
  if (spent.fact === "serverCostThisMonth") return true;
  if ("vendor" in spent && spent.vendor !== vendor) return false;
  return spent.name === (spent.fact === "userSeatHoursThisMonth" ? user : project);
}

export function budgetRoutes({ budgets, policy }: BudgetsServices) {
  return new Hono<ApiEnv>()
    .get(
      "/budgets",
      route({
        role: "viewer",
        summary: "This month's spending against each budget that a rule sets, and when it will run out at this rate",
        query: z.object({ limit: z.coerce.number<string>().int().min(1).max(10_000).default(200) }),
        responses: { 200: "`{renewsAt, count, budgets}`, the most nearly spent first" },
      }),
      async (c) => {
        const { renewsAt, budgets: all } = await budgets.report();
        return c.json({ renewsAt, count: all.length, budgets: all.slice(0, c.req.valid("query").limit) }, 200);
      },
    )
    .get(
      "/budgets/spent",
      route({
        role: "viewer",
        summary: "What the budget facts would read now for one user and project, from which to start a dry run",
        query: askerQuery,
        responses: { 200: "`{spent}`, as `/simulate` takes it, and the `facts` that saved rules test" },
      }),
      async (c) => {
        const query = c.req.valid("query");
        const { spendingFacts } = policy.current().policy;
        const isWanted = spendingFacts.size > 0 || query.always === "true";
        const spent = isWanted ? (await budgets.spent()).filter((each) => concerns(each, query)) : [];
        return c.json({ facts: [...spendingFacts].filter(isSpendingFact), spent }, 200);
      },
    );
}

export type BudgetRoutes = ReturnType<typeof budgetRoutes>;
