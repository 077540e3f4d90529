/** What the API takes and answers, for its clients. The few values here must run in a browser. */

export type { AccountRoutes, Invite } from "./access/account-routes.ts";
export { covers, ROLES, type Role, USER_ROLES, type UserRole } from "./access/roles.ts";
export type { Session, SessionRoutes } from "./access/session-routes.ts";
export type { SignInRoutes } from "./access/sign-in-routes.ts";
export type { ApiToken } from "./access/tokens.ts";
export type { User } from "./access/users.ts";
export type { QUESTIONS, Topic } from "./advice/questions.ts";
export type { FoundRule, RuleAnswer } from "./advice/tasks.ts";
export type { AnalysisRoutes } from "./analysis/routes.ts";
export type { Attention, Code as AttentionCode, Item as AttentionItem } from "./attention/item.ts";
export type { AttentionRoutes } from "./attention/routes.ts";
export type { BudgetRoutes } from "./budgets/routes.ts";
export type { BudgetForecast } from "./budgets/service.ts";
export type { EffectAnswer, EffectRoutes } from "./effect/routes.ts";
export type { PoolRules } from "./find/pool-rules.ts";
export type { FindRoutes } from "./find/routes.ts";
export type { DecisionQuery, DecisionSummary, ExplainedDecision } from "./history/decisions.ts";
export type { ProblemBody } from "./http/problem.ts";
export type { HistorySummary, OptionsAnswer, StoredHistory } from "./imports/routes.ts";
export type { LimiterRevision } from "./limiter/revisions.ts";
export type { LimiterRoutes } from "./limiter/routes.ts";
export type { LoadHistory, Span } from "./live/reports/history.ts";
export type { Holder, Holders } from "./live/reports/holders.ts";
export type { QueueEntry, QueuePage } from "./live/reports/queue.ts";
export type { PoolPage, PoolStats, ServerStats, Stats } from "./live/reports/stats.ts";
export type { LiveRoutes } from "./live/routes.ts";
export type {
  AgentStatus,
  Inspection,
  ReportedJob,
  RoundAnswer,
  RoundBody,
  StartAnswer,
  StartBody,
} from "./live/schedulers/schemas.ts";
export type { ExportAnswer } from "./options/routes.ts";
export { type Answer, describeCheck } from "./policy/describe-check.ts";
export type { Conflict, VersionedEdit } from "./policy/edits.ts";
export type { FileError } from "./policy/files/read-rule-file.ts";
export type { FilePreview } from "./policy/files/routes.ts";
export type { RuleFile } from "./policy/files/rule-file.ts";
export type { DescribedChange } from "./policy/history/describe-change.ts";
export type { HistoryEntry } from "./policy/history/routes.ts";
export type { ItemMeta } from "./policy/list-routes.ts";
export type { Objections } from "./policy/override.ts";
export type { Inventory } from "./policy/pool-routes.ts";
export type { Difference, Preview } from "./policy/preview.ts";
export type { PolicyRoutes } from "./policy/routes.ts";
export type { CheckResult } from "./policy/run-checks.ts";
export type { DiscoveryRoutes } from "./polling/discovery-routes.ts";
export type { PushAnswer } from "./polling/routes.ts";
export type { Proposal, ProposalDetail } from "./proposals/proposal.ts";
export type { Review } from "./proposals/review.ts";
export type { ProposalRoutes } from "./proposals/routes.ts";
export {
  generateSchema,
  type Run,
  type RunSettings,
  recordSchema,
  type SavedScenario,
  type WorkloadInfo,
} from "./simulation/documents.ts";
export type { SimulationRoutes } from "./simulation/routes.ts";
export type { PoolUsage } from "./simulation/tasks/read-run.ts";
export type { TaskLine } from "./threads/follow-task.ts";
export type { UsageRoutes } from "./usage/routes.ts";
export type { UsageAnswer } from "./usage/tasks.ts";
