import type { FactName } from "../catalog/facts.ts";
import type { Operator } from "../catalog/operators.ts";
import { catalogWording } from "../catalog/wording.ts";
import { MISSING, type Phrases, type Verb } from "./phrases.ts";
import { plural } from "./plural.ts";

const words = catalogWording.en;
const counts = new Intl.NumberFormat("en");

/** Where a fact's label does not read well as the subject of a clause. */
const SUBJECTS: Partial<Record<FactName, string>> = {
  userSeats: "the user's seat count with this request",
  seatsRequested: "the number of seats requested",
  minutesWaited: "the wait in minutes",
  poolFreeSeatsAfter: "the number of seats left free after this request",
  poolSaturationPct: "pool saturation",
  serverSaturationPct: "server saturation",
  serverCostPerSeatHour: "the server's hourly cost",
  serverCostThisMonth: "the server's cost this month",
};

const PLURAL = /seats|seat-hours|admits|groups/;

const NEGATED: Partial<Record<Verb, string>> = {
  eq: "is not",
  in: "is none of",
  matches: "does not match",
  inNetwork: "is not in network",
  between: "is not between",
  contains: "do not include",
  containsAny: "includes none of",
};

const IN_LIST: Partial<Record<Operator, [plain: string, negated: string]>> = {
  in: ["is in", "is not in"],
  containsAny: ["include a name in", "include no name in"],
  matches: ["matches a pattern in", "matches no pattern in"],
  inNetwork: ["is in a network of", "is in no network of"],
};

const LIMITED = { all: "these jobs together", user: "each user", project: "each project" };

function verbFor(subject: string, verb: string): string {
  if (subject.startsWith("the ") || !PLURAL.test(subject)) return verb;
  return verb.replace(/^is/, "are").replace(/^includes/, "include");
}

export const english: Phrases = {
  quote: (text) => `“${text}”`,
  blank: "blank",
  list: (values, omitted) => values.join(", ") + (omitted > 0 ? ` and ${counts.format(omitted)} more` : ""),
  compare(fact, op, value, negated) {
    const subject = SUBJECTS[fact] ?? words.facts[fact];
    const verb = (negated && NEGATED[op]) || (op === "contains" ? "include" : words.operators[op]);
    return `${subject} ${verbFor(subject, verb)} ${value.join(" and ")}`;
  },
  inList: (fact, op, list, negated) =>
    `${words.facts[fact]} ${IN_LIST[op]?.[negated ? 1 : 0] ?? MISSING} the list ${list}`,
  flag: (fact, holds) =>
    holds ? words.facts[fact] : words.facts[fact].replace(" is ", " is not ").replace(" has ", " has no "),
  join: (kind, clauses) => clauses.join(kind === "all" ? " and " : " or "),
  nested: (clause) => `(${clause})`,
  moreConditions: (count) => `${counts.format(count)} more ${plural(count, "condition")}`,
  seats: (count) => (count === "1" ? "1 seat" : `${count} seats`),
  cascade(steps) {
    const filled = steps.map(({ server, limit }) => (limit === undefined ? server : `${server} to ${limit}`));
    return `fill ${filled.join(", then ")}${steps.length === 1 ? " first" : ""}`;
  },
  roundRobin: "take the servers in turn",
  weighted: (weights) =>
    `share seats by weight (${weights.map(({ server, weight }) => `${server}: ${weight}`).join(", ")})`,
  prefer: (server) => `prefer ${server}`,
  sendTo: (server) => `send only to ${server}`,
  keepOff: (server) => `keep off ${server}`,
  deny: (reason) => (reason ? `deny the request, saying “${reason}”` : "deny the request"),
  throttle(maxPerSecond, maxHoldSeconds) {
    const pace = `start at most ${maxPerSecond} ${maxPerSecond === "1" ? "job" : "jobs"} a second`;
    return maxHoldSeconds === "0"
      ? `${pace}, deferring the rest at once`
      : `${pace}, holding each for up to ${maxHoldSeconds} s`;
  },
  wait: (reason) => (reason ? `make the job wait, saying “${reason}”` : "make the job wait"),
  shareOfPool: (pct) => `${pct}% of the pool`,
  limit: (amount, per, borrow) =>
    borrow
      ? `give ${LIMITED[per]} a share of ${amount}, and lend idle seats beyond it`
      : `limit ${LIMITED[per]} to ${amount}`,
  rule(when, actions) {
    const then = actions.join(actions.some((action) => action.includes(",")) ? "; also " : " and ") || MISSING;
    return `${when === undefined ? "For every request" : `When ${when}`}, ${then}${then.endsWith(MISSING) ? "" : "."}`;
  },
  reservation: (seats, pool, when, during) =>
    `Hold ${seats} of ${pool} for ${when === undefined ? "any request" : `requests where ${when}`}${during === undefined ? "" : `, while ${during}`}.`,
};
