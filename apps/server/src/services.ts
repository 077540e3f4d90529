import { startAccess } from "./access/service.ts";
import { startAnalysis } from "./analysis/service.ts";
import { startAttention } from "./attention/service.ts";
import { startBudgets } from "./budgets/service.ts";
import type { Core } from "./core.ts";
import { startHistory } from "./history/service.ts";
import { startImports } from "./imports/service.ts";
import { startLimiter } from "./limiter/service.ts";
import { startLive } from "./live/service.ts";
import { startPolicy } from "./policy/service.ts";
import { startPolling } from "./polling/service.ts";
import { startProposals } from "./proposals/service.ts";
import { startSimulation } from "./simulation/service.ts";
import { monthReader } from "./usage/month-so-far.ts";
import { startUsage } from "./usage/service.ts";

export interface Closable {
  close(): void | Promise<void>;
}

export interface Services extends Core {
  access: Awaited<ReturnType<typeof startAccess>>;
  policy: Awaited<ReturnType<typeof startPolicy>>;
  live: Awaited<ReturnType<typeof startLive>>;
  history: ReturnType<typeof startHistory>;
  polling: Awaited<ReturnType<typeof startPolling>>;
  limiter: Awaited<ReturnType<typeof startLimiter>>;
  simulation: Awaited<ReturnType<typeof startSimulation>>;
  usage: Awaited<ReturnType<typeof startUsage>>;
  budgets: ReturnType<typeof startBudgets>;
  imports: ReturnType<typeof startImports>;
  analysis: ReturnType<typeof startAnalysis>;
  proposals: ReturnType<typeof startProposals>;
  attention: ReturnType<typeof startAttention>;
}

/** Starts each feature with those before it. `own` takes over closing each one, even if a later one fails to start. */
export async function startServices(core: Core, own: <T extends Closable>(part: T) => T): Promise<Services> {
  const withAccess = { ...core, access: own(await startAccess(core)) };
  const withPolicy = { ...withAccess, policy: own(await startPolicy(withAccess)) };
  const withLive = { ...withPolicy, live: own(await startLive(withPolicy)) };
  const withHistory = { ...withLive, history: own(startHistory(withLive)) };
  withHistory.live.readMonthWith(monthReader(withHistory));
  const withPolling = { ...withHistory, polling: own(await startPolling(withHistory)) };
  const withLimiter = { ...withPolling, limiter: own(await startLimiter(withPolling)) };
  const withSimulation = { ...withLimiter, simulation: own(await startSimulation(withLimiter)) };
  const withUsage = { ...withSimulation, usage: own(await startUsage(withSimulation)) };
  const withImports = { ...withUsage, imports: startImports(withUsage) };
  const withAnalysis = { ...withImports, analysis: startAnalysis(withImports) };
  const withProposals = {
    ...withAnalysis,
    budgets: startBudgets(withHistory),
    proposals: own(startProposals(withAnalysis)),
  };
  return { ...withProposals, attention: own(startAttention(withProposals)) };
}
