import { DAY_MS, LOCALES, type Locale } from "@usher/engine";
import type { BudgetForecast, BudgetsService } from "../../budgets/service.ts";
import { paced } from "../../http/pace.ts";
import type { PolicyState } from "../../policy/policy-state.ts";
import { CheckRunner } from "../../policy/run-checks.ts";
import type { Proposals } from "../../proposals/proposals.ts";
import { type ProposalRecord, toProposal } from "../../proposals/record.ts";
import type { Cause } from "../item.ts";
import { messages } from "../messages.ts";

const RUNS_OUT_SOON_MS = 3 * DAY_MS;

export async function findFailingChecks(state: PolicyState, now: number): Promise<Cause[]> {
  if (state.checks.length === 0) return [];
  const runners = { en: new CheckRunner(state, "en"), ja: new CheckRunner(state, "ja") };
  const causes: Cause[] = [];
  for await (const check of paced(state.checks)) {
    if (runners.en.run(check, now).passed) continue;
    const text = (locale: Locale): string => {
      const { expected, actual } = runners[locale].run(check, now);
      return messages[locale].checkFailing(check.id, expected, actual);
    };
    causes.push({ code: "CheckFailing", subject: check.id, path: "/checks", text });
  }
  return causes;
}

/** Few jobs run for weeks, so the seats in use now would otherwise raise an item with every start. */
function isPressing({ state, runsOutAt, isTrend }: BudgetForecast, now: number): boolean {
  if (runsOutAt === null) return state === "spent";
  return isTrend || Date.parse(runsOutAt) <= now + RUNS_OUT_SOON_MS;
}

/** The most nearly spent first. A budget is the same item whatever its amount, so of a rule's several the first tells. */
export async function findBudgetCauses(budgets: BudgetsService, timeZone: string, now: number): Promise<Cause[]> {
  const causes = new Map<string, Cause>();
  for await (const budget of paced((await budgets.report()).budgets)) {
    const { ruleId, fact, name, pool, runsOutAt } = budget;
    if (name === null || !isPressing(budget, now)) continue;
    const subject = [ruleId, name, pool, fact].filter(Boolean).join(" ");
    if (causes.has(subject)) continue;
    const text = (locale: Locale): string => {
      // Swedish writes dates as ISO 8601 does, and so as expiries are written.
      const date = runsOutAt === null ? undefined : new Date(runsOutAt).toLocaleDateString("sv", { timeZone });
      return messages[locale].budget({ ruleId, fact, name, pool, date });
    };
    causes.set(subject, { code: "BudgetRunningOut", subject, path: `/rules/edit/${encodeURIComponent(ruleId)}`, text });
  }
  return [...causes.values()];
}

function awaitingPerson(record: ProposalRecord): Cause {
  const { id, title, author, failure, createdAt, version } = toProposal(record, false);
  const about = { subject: id, path: `/proposals/${id}` };
  if (failure) {
    return {
      ...about,
      code: "ScheduleFailed",
      since: Date.parse(failure.at),
      text: (locale) => messages[locale].scheduleFailed(title, failure.detail),
      event: { event: "schedule.failed", proposal: { id, title, author, failure } },
    };
  }
  return {
    ...about,
    code: "AwaitingReview",
    since: Date.parse(createdAt),
    text: (locale) => messages[locale].awaitingReview(author, title),
    // One that comes back for review after a rewrite has not been opened again.
    event: version === 1 ? { event: "proposal.opened", proposal: { id, title, author } } : undefined,
  };
}

export async function findOpenProposals(proposals: Proposals): Promise<Cause[]> {
  const open = await proposals.list({ states: ["open", "approved"] });
  return open.filter(({ failure, approvals }) => failure || approvals.length === 0).map(awaitingPerson);
}

export async function findSchedulesAtRisk(proposals: Proposals): Promise<Cause[]> {
  const scheduled = await proposals.list({ states: ["scheduled"] });
  const [en = [], ja = []] = await Promise.all(LOCALES.map((locale) => proposals.describe(scheduled, locale)));
  return en.flatMap(({ id, title, scheduled }, index): Cause[] => {
    if (scheduled?.obstacle === undefined) return [];
    const why = { en: scheduled.obstacle.detail, ja: ja[index]?.scheduled?.obstacle?.detail ?? "" };
    const text = (locale: Locale): string => messages[locale].scheduleAtRisk(title, why[locale]);
    return [{ code: "ScheduleAtRisk", subject: id, path: `/proposals/${id}`, text }];
  });
}
