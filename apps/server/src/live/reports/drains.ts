import { comparesOf, compilePolicy, explain, NO_POOL, type Policy, type Pool, type Rule } from "@usher/engine";

/** Facts that are the same for every request to a pool, however full it is. */
const IMPERSONAL = new Set(["vendor", "feature", "timeOfDay", "dayOfWeek", "serverId", "serverName"]);

const drainPolicies = new WeakMap<Policy, Policy>();

function asDrain(rule: Rule): Rule[] {
  const then = rule.then.filter(({ kind }) => kind === "KeepOff");
  const isDrain = then.length > 0 && [...comparesOf(rule.when)].every(({ compare }) => IMPERSONAL.has(compare.fact));
  return isDrain ? [{ ...rule, then }] : [];
}

/** For each server of the pool, the rule that keeps everyone off it now, if one does. */
export function drainsOf(policy: Policy, { vendor, feature, servers }: Pool, now: number): (string | undefined)[] {
  const drains =
    drainPolicies.get(policy) ?? compilePolicy({ rules: policy.rules.flatMap(asDrain), timeZone: policy.timeZone });
  drainPolicies.set(policy, drains);
  if (drains.rules.length === 0) return [];
  const anyone = { vendor, feature, user: "", clientHost: "", seats: 1, groups: [], queue: "", project: "" };
  const idle = servers.map(({ id, host, port }) => ({
    id,
    host,
    port,
    total: 1,
    consumed: 0,
    reserved: 0,
    healthy: true,
  }));
  // Without the list of rules nothing is traced but the servers.
  const trace = explain({ ...drains, rules: [] }, anyone, { ...NO_POOL, servers: idle }, now);
  return trace.servers.map(({ fate, ruleId }) => (fate === "keptOff" ? ruleId : undefined));
}
