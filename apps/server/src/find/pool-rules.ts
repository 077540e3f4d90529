import {
  byId,
  type Compare,
  isSamePool,
  matchingRuleIds,
  NO_POOL,
  type Policy,
  type Pool,
  type PoolName,
  type Reservation,
  type Rule,
  statusAt,
} from "@usher/engine";
import { batches, paced } from "../http/pace.ts";
import { ANYONE, assume, IDLE, NO_EFFECT, withRules } from "../live/possible-matches.ts";
import { withDrawnPools } from "../live/reports/drawn-pools.ts";
import type { PolicyState } from "../policy/policy-state.ts";

/** What a request to one pool can meet, now or once its dates begin. */
export interface PoolRules extends PoolName {
  /** How many rules can reach it; `rules` has the first of them, in running order. */
  total: number;
  rules: Rule[];
  reservations: Reservation[];
}

const RULES_PER_PART = 100;
const POOL_FACTS = new Set(["vendor", "feature", "serverId", "serverName"]);
const isOfPool = ({ fact }: Compare): boolean => POOL_FACTS.has(fact);

const loosened = new WeakMap<Rule, Rule>();

/** The rule as the request with the best chance meets it: all that the pool does not settle goes its way. */
function loosen(rule: Rule): Rule {
  const loose = loosened.get(rule) ?? {
    ...rule,
    when: assume(rule.when, isOfPool, true),
    then: NO_EFFECT,
    effectiveFrom: undefined,
    effectiveTo: undefined,
  };
  loosened.set(rule, loose);
  return loose;
}

interface Part {
  rules: Rule[];
  loose?: Policy;
}

/** Small policies, so that neither compiling nor asking one holds admissions up. */
const partsByPolicy = new WeakMap<Policy, Part[]>();

async function rulesReaching(policy: Policy, { vendor, feature, servers }: Pool, now: number): Promise<Rule[]> {
  const parts =
    partsByPolicy.get(policy) ?? Array.from(batches(policy.rules, RULES_PER_PART), (rules): Part => ({ rules }));
  partsByPolicy.set(policy, parts);
  const situation = { ...NO_POOL, servers: servers.map(({ id, host, port }) => ({ id, host, port, ...IDLE })) };
  const reaching: Rule[] = [];
  for await (const part of paced(parts)) {
    part.loose ??= withRules(policy, part.rules.map(loosen));
    const ids = new Set(matchingRuleIds(part.loose, { vendor, feature, ...ANYONE }, situation, now));
    reaching.push(...part.rules.filter((rule) => ids.has(rule.id)));
  }
  return reaching;
}

/** Of the pool, and then of those that it draws on. */
export async function rulesOfPool(
  { policy, pools, reservations }: PolicyState,
  query: { pool: string; limit: number },
  now: number,
): Promise<PoolRules[]> {
  const canApply = (item: Rule | Reservation): boolean => ["enabled", "scheduled"].includes(statusAt(item, now));
  const found: PoolRules[] = [];
  for (const pool of withDrawnPools(pools, query.pool)) {
    const rules = (await rulesReaching(policy, pool, now)).filter(canApply);
    found.push({
      vendor: pool.vendor,
      feature: pool.feature,
      total: rules.length,
      rules: rules.slice(0, query.limit),
      reservations: reservations.filter((each) => isSamePool(each, pool) && canApply(each)).sort(byId),
    });
  }
  return found;
}
