import { type Locale, MINUTE_MS } from "@usher/engine";
import { Gauge } from "prom-client";
import type { BudgetsService } from "../budgets/service.ts";
import type { Core } from "../core.ts";
import { sharedCall } from "../http/shared-call.ts";
import { type Housekeeping, startHousekeeping } from "../live/housekeeping.ts";
import type { LiveService } from "../live/service.ts";
import type { PolicyService } from "../policy/service.ts";
import type { ProposalService } from "../proposals/service.ts";
import { type Attention, CODES, type Item, type ItemName, keyOf, type Source } from "./item.ts";
import { asAnnounced, createReview, type Entry, MOST_LISTED, type Standing } from "./review.ts";
import { findExpiries } from "./sources/expiries.ts";
import { findBudgetCauses, findFailingChecks, findOpenProposals, findSchedulesAtRisk } from "./sources/policy.ts";
import { findSeatCauses } from "./sources/seats.ts";
import { findSilentAgents, findUnhealthy } from "./sources/servers.ts";
import { type Noticed, saveSnooze } from "./store.ts";
import { createWebhook } from "./webhook.ts";

interface AttentionDeps extends Core {
  policy: PolicyService;
  live: LiveService;
  budgets: BudgetsService;
  proposals: ProposalService;
}

export interface AttentionService {
  list(locale: Locale): Promise<Attention>;
  /** With no snooze, it wakes the item. False if there is no such item. */
  snooze(name: ItemName, snooze: Noticed["snooze"]): Promise<boolean>;
  /** Looks for causes and calls the webhook, as it does by itself. */
  housekeep: Housekeeping["run"];
  close(): Promise<void>;
}

const OFTEN_MS = 5000;
/** More causes than this take too long to find again for every open console, so the last look serves. */
const CROWD = 10_000;

function sourcesOf({ config, now, policy, live, budgets, proposals }: AttentionDeps): Source[] {
  const { agentReports } = live.schedulers;
  return [
    {
      name: "servers",
      codes: ["ServerDown", "FeatureMissing"],
      everyMs: OFTEN_MS,
      find: () => policy.refresh().then(() => live.readSeats(findUnhealthy)),
    },
    {
      name: "expiries",
      codes: ["Expiring"],
      everyMs: OFTEN_MS,
      find: () => policy.refresh().then(() => live.readSeats(findExpiries)),
    },
    {
      name: "agents",
      codes: ["AgentSilent"],
      everyMs: OFTEN_MS,
      find: () => agentReports.refresh().then(() => findSilentAgents(agentReports)),
    },
    {
      name: "seats",
      codes: ["LongWait", "Overdrawn", "Undeclared", "LongCheckout"],
      everyMs: MINUTE_MS,
      async find() {
        await Promise.all([policy.refresh(), agentReports.refresh()]);
        return live.readSeats((view) => findSeatCauses(view, live));
      },
    },
    {
      name: "budgets",
      codes: ["BudgetRunningOut"],
      everyMs: MINUTE_MS,
      find: () => findBudgetCauses(budgets, config.timeZone, now()),
    },
    {
      name: "checks",
      codes: ["CheckFailing"],
      everyMs: MINUTE_MS,
      find: () => policy.refresh().then(() => findFailingChecks(policy.current(), now())),
    },
    {
      name: "proposals",
      codes: ["ScheduleFailed", "AwaitingReview"],
      everyMs: OFTEN_MS,
      find: () => findOpenProposals(proposals.records),
    },
    {
      name: "schedules",
      codes: ["ScheduleAtRisk"],
      everyMs: MINUTE_MS,
      find: () => policy.refresh().then(() => findSchedulesAtRisk(proposals.records)),
    },
  ];
}

function describeEntry({ code, subject, since, text, path, snooze }: Entry, locale: Locale): Item {
  return {
    code,
    subject,
    since: new Date(since).toISOString(),
    text: text(locale),
    path,
    snooze: snooze && { until: new Date(snooze.until).toISOString(), by: snooze.by },
  };
}

function describe(found: Standing[], locale: Locale): Attention {
  const standings = found.toSorted((a, b) => CODES.indexOf(a.code) - CODES.indexOf(b.code));
  return {
    total: standings.reduce((sum, { awake }) => sum + awake.length, 0),
    items: standings.flatMap(({ awake }) => awake.slice(0, MOST_LISTED)).map((entry) => describeEntry(entry, locale)),
    snoozed: standings.flatMap(({ snoozed }) => snoozed).map((entry) => describeEntry(entry, locale)),
    omitted: standings.flatMap(({ code, awake: { length } }) =>
      length > MOST_LISTED ? { code, count: length - MOST_LISTED } : [],
    ),
    unchecked: CODES.filter((code) => !standings.some((standing) => standing.code === code)),
  };
}

export function startAttention(deps: AttentionDeps): AttentionService {
  const webhook = createWebhook(deps);
  const reviewSource = createReview(deps, webhook);
  const gauge = new Gauge({
    name: "usher_attention_items",
    help: "Things that need a person, and are not snoozed",
    labelNames: ["code"],
    registers: [deps.metrics],
  });
  const crowded = new Map<string, Standing[]>();
  const sources = sourcesOf(deps).map((source) => ({
    ...source,
    review: sharedCall(async () => {
      const standings = await reviewSource(source).finally(() => crowded.delete(source.name));
      for (const { code, awake } of standings) gauge.set({ code }, awake.length);
      if (standings.some(({ awake }) => awake.length > CROWD)) crowded.set(source.name, standings);
      return standings;
    }),
  }));
  const reviewOf = async (code: ItemName["code"]): Promise<Standing[]> =>
    (await sources.find(({ codes }) => codes.includes(code))?.review()) ?? [];

  const housekeeping = startHousekeeping(deps, [
    ...sources.map(({ name, everyMs, review }) => ({
      what: `look for ${name} that need attention`,
      everyMs,
      run: async () => void (await review()),
    })),
    { what: "call the webhook", everyMs: 0, run: webhook.flush },
  ]);
  // A proposal may be opened and applied between two looks. If this look fails, the next finds what is left.
  deps.proposals.tellWith(() =>
    reviewOf("AwaitingReview").then(
      () => {},
      () => {},
    ),
  );

  return {
    async list(locale) {
      // A budget that cannot be counted must not hide a server that is down.
      const results = await Promise.allSettled(sources.map(({ name, review }) => crowded.get(name) ?? review()));
      if (results.every(({ status }) => status === "rejected")) throw (results[0] as PromiseRejectedResult).reason;
      return describe(
        results.flatMap((result) => (result.status === "fulfilled" ? result.value : [])),
        locale,
      );
    },
    async snooze(name, snooze) {
      const entries = (await reviewOf(name.code)).flatMap(({ awake, snoozed }) => [...awake, ...snoozed]);
      const entry = entries.find((each) => keyOf(each) === keyOf(name));
      if (entry === undefined) return false;
      const snoozedFor = snooze && entry.members && [...entry.members.keys()];
      return saveSnooze(deps.store.db, { ...asAnnounced(entry), snoozedFor }, snooze).finally(() => crowded.clear());
    },
    housekeep: housekeeping.run,
    async close() {
      await housekeeping.close();
      await webhook.flush().catch(() => {});
    },
  };
}
