import {
  applyEdits,
  compilePolicy,
  EMPTY_POLICY_SET,
  type NamedList,
  type Policy,
  type Pool,
  type Reservation,
  type Rule,
} from "@usher/engine";
import type { Draft, Scenario, ServerEvent } from "./scenario.ts";

export interface RuleBook {
  rules: readonly Rule[];
  reservations: readonly Reservation[];
  lists?: readonly NamedList[];
}

/** What a scenario falls back on for the parts that it leaves out. */
export interface Stored extends RuleBook {
  pools: readonly Pool[];
  timeZone: string;
  /** Epoch milliseconds. */
  now: number;
  overtakeMs?: number;
  /** These rules and reservations, if they are compiled already. */
  policy?: Policy;
}

/** All that a replay needs besides its requests. */
export interface Setup {
  policy: Policy;
  pools: readonly Pool[];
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

export function withDraft({ rules, reservations }: RuleBook, { rule, reservation, replaces }: Draft): RuleBook {
  const overlay = <Item extends { id: string }>(items: readonly Item[], item: Item | undefined): readonly Item[] =>
    item === undefined ? items : [...items.filter(({ id }) => id !== replaces && id !== item.id), item];
  return { rules: overlay(rules, rule), reservations: overlay(reservations, reservation) };
}

/** A replay brings its own jobs and outages, so it must not start from today's. */
export function emptied(pools: readonly Pool[]): Pool[] {
  return pools.map((pool) => ({
    ...pool,
    servers: pool.servers.map((server) => ({ ...server, consumed: 0, reserved: 0, healthy: true })),
  }));
}

export function ruleBookOf(scenario: Partial<RuleBook> & Pick<Scenario, "draft">, stored: RuleBook): RuleBook {
  const { rules = stored.rules, reservations = stored.reservations, draft } = scenario;
  return draft ? withDraft({ rules, reservations }, draft) : { rules, reservations };
}

export function setupOf(scenario: ScenarioSettings, stored: Stored): Setup {
  const { timeZone = stored.timeZone, events, maxRetries } = scenario;
  const { lists: storedLists = EMPTY_POLICY_SET.lists } = stored;
  const { lists = storedLists, pools = stored.pools, edits = [] } = scenario;
  const book = applyEdits({ ...ruleBookOf(scenario, stored), lists, pools, checks: [] }, edits);
  const isStored =
    book.rules === stored.rules && book.reservations === stored.reservations && book.lists === storedLists;
  return {
    policy: isStored && stored.policy?.timeZone === timeZone ? stored.policy : compilePolicy({ ...book, timeZone }),
    pools: scenario.startEmpty && scenario.pools === undefined ? emptied(book.pools) : book.pools,
    start: scenario.start === undefined ? stored.now : Date.parse(scenario.start),
    events,
    maxRetries,
    waiting: scenario.waiting,
    overtakeMs: scenario.overtakeMs ?? stored.overtakeMs,
  };
}
