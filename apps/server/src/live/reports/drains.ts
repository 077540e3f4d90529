import { sendsMayCancel } from "@usher/analysis";
import {
  addressOf,
  type Compare,
  type Condition,
  comparesOf,
  explain,
  NO_POOL,
  type Policy,
  type Pool,
  type Rule,
  type SeatRequest,
  type Server,
  type Situation,
  targetKeysOf,
} from "@usher/engine";
import { paced } from "../../http/pace.ts";
import { ANYONE, assume, IDLE, possibleMatches, withRules } from "../possible-matches.ts";

/** Facts that are the same for every request to a pool, however full it is. */
const IMPERSONAL = new Set(["vendor", "feature", "timeOfDay", "dayOfWeek", "serverId", "serverName"]);
/** The clock matters only where a rule begins or ends. */
const ANSWER_KEPT_MS = 5000;

type RuleIds = (string | undefined)[];

const isImpersonal = ({ fact }: Compare): boolean => IMPERSONAL.has(fact);
const sends = ({ then }: Rule): boolean => then.some(({ kind }) => kind === "SendTo");
const possibleSenders = possibleMatches(sends, isImpersonal);

/** Spares the engine the many rules that plainly name only some people. */
function mayHoldForEveryone(condition: Condition): boolean {
  if (condition.type === "compare") return isImpersonal(condition);
  return condition.type === "anyOf"
    ? condition.items.some(mayHoldForEveryone)
    : condition.items.every(mayHoldForEveryone);
}

function forEveryone(rule: Rule): Rule[] {
  const then = rule.then.filter(({ kind }) => kind === "KeepOff");
  const isDrain = rule.enabled && then.length > 0 && mayHoldForEveryone(rule.when);
  return isDrain ? [{ ...rule, when: assume(rule.when, isImpersonal, false), then }] : [];
}

/** Whether the request with the best chance of landing on the server would match the rule. */
function leadsTo(server: Server, { when, then }: Rule): boolean {
  return (
    then.some(
      (action) => action.kind === "SendTo" && targetKeysOf(server).includes(action.params.target.toLowerCase()),
    ) || [...comparesOf(when)].every(({ compare }) => isImpersonal(compare))
  );
}

/**
 * Which servers no new job can land on. It asks the engine about the request with the best chance: one that escapes
 * every `KeepOff` that can be escaped, and matches every `SendTo` to that server that can be matched.
 */
class Drains {
  private readonly policiesBySenders = new Map<string, Policy>();
  private readonly cancellations = new Map<string, boolean>();
  private readonly answers = new WeakMap<Pool, { at: number; ruleIds: RuleIds }>();

  constructor(
    private readonly policy: Policy,
    private readonly keepOffs: Rule[],
    private readonly senders: Map<string, Rule>,
  ) {}

  /** For each server of the pool, the rule that keeps everyone off it now, if one does. */
  ruleIds(pool: Pool, now: number): RuleIds {
    if (this.keepOffs.length === 0) return [];
    const known = this.answers.get(pool);
    if (known !== undefined && Math.abs(now - known.at) < ANSWER_KEPT_MS) return known.ruleIds;
    const ruleIds = this.ask(pool, now);
    this.answers.set(pool, { at: now, ruleIds });
    return ruleIds;
  }

  private ask(pool: Pool, now: number): RuleIds {
    const { vendor, feature, servers } = pool;
    const request: SeatRequest = { vendor, feature, ...ANYONE };
    const situation: Situation = {
      ...NO_POOL,
      servers: servers.map(({ id, host, port }) => ({ id, host, port, ...IDLE })),
    };
    const excludedBy = (senders: Rule[]): RuleIds =>
      explain(this.policyWith(senders), request, situation, now).servers.map(({ fate, ruleId }) =>
        fate === "keptOff" || fate === "notSentTo" ? ruleId : undefined,
      );

    const drains = excludedBy([]);
    if (drains.every((ruleId) => ruleId === undefined)) return drains;
    const senders = possibleSenders(this.policy, request, now, situation).map((id) => this.senders.get(id) as Rule);
    return drains.map((ruleId, index) => {
      if (!ruleId || !excludedBy(senders.filter((rule) => leadsTo(servers[index] as Server, rule)))[index])
        return undefined;
      const { priority } = this.keepOffs.find(({ id }) => id === ruleId) as Rule;
      const earlier = senders.filter((rule) => rule.priority < priority);
      return this.mayCancel(earlier, pool) ? undefined : ruleId;
    });
  }

  /** Most pools have the same servers and senders, and share the answer. */
  private mayCancel(senders: Rule[], pool: Pool): boolean {
    const key = [...senders.map(({ id }) => id), ...pool.servers.map(addressOf)].join();
    const answer = this.cancellations.get(key) ?? sendsMayCancel(senders, pool, this.policy.lists);
    this.cancellations.set(key, answer);
    return answer;
  }

  private policyWith(senders: Rule[]): Policy {
    const key = senders.map(({ id }) => id).join();
    const favoured = (rule: Rule): Rule => ({ ...rule, when: assume(rule.when, isImpersonal, true) });
    // Without the list of rules nothing is traced but the servers.
    const policy = this.policiesBySenders.get(key) ?? {
      ...withRules(this.policy, [...this.keepOffs, ...senders.map(favoured)]),
      rules: [],
    };
    this.policiesBySenders.set(key, policy);
    return policy;
  }
}

async function findDrains(policy: Policy): Promise<Drains> {
  const keepOffs: Rule[] = [];
  const senders = new Map<string, Rule>();
  for await (const rule of paced(policy.rules)) {
    keepOffs.push(...forEveryone(rule));
    if (sends(rule)) senders.set(rule.id, rule);
  }
  return new Drains(policy, keepOffs, senders);
}

const drainsByPolicy = new WeakMap<Policy, Promise<Drains>>();

export function drainsUnder(policy: Policy): Promise<Drains> {
  const drains = drainsByPolicy.get(policy) ?? findDrains(policy);
  drainsByPolicy.set(policy, drains);
  return drains;
}
