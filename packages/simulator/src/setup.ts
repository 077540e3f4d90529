import {
  applyEdits,
  compilePolicy,
  type Edit,
  EMPTY_POLICY_SET,
  type FieldError,
  type ListError,
  type Locale,
  listErrors,
  type Policy,
  type PolicySet,
  type Pool,
  type SpentAmount,
} from "@usher/engine";
import { type Holder, separateHolders } from "./held-seats.ts";
import type { Scenario, ServerEvent } from "./scenario.ts";

/** The documents that decide a replay. */
export type ReplayPolicy = Omit<PolicySet, "checks">;

/** What a scenario falls back on for the parts that it leaves out. */
export interface Stored extends Partial<ReplayPolicy> {
  timeZone: string;
  /** Epoch milliseconds. */
  now: number;
  overtakeMs?: number;
  /** Who holds the seats that the pools have in use. */
  holders?: readonly Holder[];
  /** These rules, reservations and lists, if they are compiled already. */
  policy?: Policy;
}

/** All that a replay needs besides its requests. */
export interface Setup {
  policy: Policy;
  pools: readonly Pool[];
  /** Seats in use at the start, besides those in the pools' counts. */
  held?: readonly Holder[];
  /** In the month, before the start. */
  spent?: readonly SpentAmount[];
  /** Epoch milliseconds. */
  start: number;
  events: readonly ServerEvent[];
  maxRetries: number;
  /** Whether a job that finds no seat waits. */
  waiting?: boolean;
  /** Half an hour if left out. */
  overtakeMs?: number;
}

export type ScenarioSettings = Omit<Scenario, "requests">;

/** The parts of a scenario that say which documents to replay. */
export type PolicyChoice = Partial<ReplayPolicy> & Pick<Scenario, "edits" | "startEmpty">;

/** A replay brings its own jobs and outages, so it must not start from today's. */
export function emptied(pools: readonly Pool[]): Pool[] {
  return pools.map((pool) => ({
    ...pool,
    servers: pool.servers.map((server) => ({ ...server, consumed: 0, reserved: 0, healthy: true })),
  }));
}

/** The scenario's own documents, or else the stored ones, with its edits laid over them. */
export function scenarioPolicy(scenario: PolicyChoice, stored: Partial<ReplayPolicy> = {}): ReplayPolicy {
  const { edits = [], startEmpty } = scenario;
  const section = <Name extends keyof ReplayPolicy>(name: Name): ReplayPolicy[Name] =>
    (scenario[name] ?? stored[name] ?? EMPTY_POLICY_SET[name]) as ReplayPolicy[Name];
  const { rules, reservations, lists, pools } = applyEdits(
    {
      rules: section("rules"),
      reservations: section("reservations"),
      lists: section("lists"),
      pools: section("pools"),
      checks: [],
    },
    edits,
  );
  return { rules, reservations, lists, pools: startEmpty && scenario.pools === undefined ? emptied(pools) : pools };
}

/** Named lists that are missing or unsuitable, each at the place in the scenario that is to blame. */
export function scenarioListErrors(
  scenario: PolicyChoice,
  stored: Partial<ReplayPolicy>,
  locale: Locale,
): FieldError[] {
  const { edits = [] } = scenario;

  function place({ kind, id, pathInDocument, list }: ListError): string {
    const editIndex = edits.findIndex((edit) => edit.kind === kind && edit.id === id);
    if (editIndex >= 0) return `edits.${editIndex}.value.${pathInDocument}`;
    const listEditIndex = edits.findIndex((edit: Edit) => edit.kind === "list" && edit.id === list);
    if (listEditIndex >= 0) return `edits.${listEditIndex}.value`;
    const index = scenario[`${kind}s`]?.findIndex((document) => document.id === id);
    return index === undefined ? "lists" : `${kind}s.${index}.${pathInDocument}`;
  }

  const policy = scenarioPolicy({ ...scenario, startEmpty: false }, stored);
  return listErrors(policy, locale).map((error) => ({ path: place(error), message: error.message }));
}

export function setupOf(scenario: ScenarioSettings, stored: Stored): Setup {
  const { timeZone = stored.timeZone, events, maxRetries } = scenario;
  const documents = scenarioPolicy(scenario, stored);
  const { rules, reservations, lists, pools } = documents;
  const isStored = rules === stored.rules && reservations === stored.reservations && lists === stored.lists;
  return {
    policy:
      isStored && stored.policy?.timeZone === timeZone ? stored.policy : compilePolicy({ ...documents, timeZone }),
    ...(stored.holders?.length ? separateHolders(pools, stored.holders) : { pools }),
    start: scenario.start === undefined ? stored.now : Date.parse(scenario.start),
    spent: scenario.spent,
    events,
    maxRetries,
    waiting: scenario.waiting,
    overtakeMs: scenario.overtakeMs ?? stored.overtakeMs,
  };
}
