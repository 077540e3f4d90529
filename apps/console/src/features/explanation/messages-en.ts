import type { ChoiceMethod, NoCapacityCause, RuleTrace, ServerFate, Truth } from "@usher/engine";

const seats = (count: number): string => (count === 1 ? "1 seat" : `${count.toLocaleString("en")} seats`);

export const en = {
  outcomes: {
    Admitted: "Admitted",
    PolicyDenied: "Denied",
    NoCapacity: "No capacity",
    UnknownPool: "Unknown pool",
    ThrottleDeferred: "Deferred",
  },
  asked: (user: string, host: string, count: number, pool: string): string =>
    `${user} on ${host} asked for ${seats(count)} of ${pool}`,
  admittedOn: (server: string): string => `Admitted on ${server}.`,
  deniedBy: (rule: string): string => `Denied by ${rule}.`,
  noCapacity: "No capacity: the job has to wait.",
  unknownPool: (pool: string): string => `There is no pool ${pool}.`,
  checkSpelling: "Vendor and feature must be spelt as in the inventory, case included.",
  methods: {
    LeastUsed: () => "It is the least used of the servers that were left.",
    Cascade: (rule) => `It is the first server in the cascade of ${rule} that is below its threshold.`,
    CascadeOverflow: (rule) =>
      `No server in the cascade of ${rule} was left below its threshold, so the least used one was taken.`,
    WeightedRoundRobin: (rule) => `It is the least used for the weight that ${rule} gives it.`,
    RoundRobin: (rule) => `It is next in the round-robin of ${rule}.`,
  } as Record<ChoiceMethod, (rule: string) => string>,
  causes: {
    full: () => "No healthy server has room for the whole request.",
    unhealthy: () => "No server of the pool is healthy.",
    reserved: (id) => `The free seats are held for others by the reservation ${id}.`,
    keptOff: (id) => `The servers with room are kept off by ${id}.`,
    sentTo: (id) => `${id} sends it to a server that cannot take it.`,
  } as Record<NoCapacityCause, (id: string) => string>,
  narrowedBy: (rule: string): string => `${rule} narrowed the choice.`,
  chargedTo: (reservation: string): string => `Its seats are charged to the reservation ${reservation}.`,
  throttled: (rule: string, perSecond: number, hold: number): string =>
    `${rule} paces its start: ${perSecond} a second, held for up to ${hold} s.`,
  sendsCancelled: "The rules that send it to a server have none in common, so they were ignored.",

  servers: "Servers",
  usedOf: (used: number, total: number): string => `${used} of ${total} used`,
  weight: (weight: number): string => `weight ${weight}`,
  spillsAtPct: (pct: number): string => `spills at ${pct}%`,
  spillsAtSeats: (count: number): string => `spills at ${seats(count)}`,
  fates: {
    chosen: () => "Chosen",
    unhealthy: (rule) => `Unhealthy (${rule})`,
    full: (rule) => `No room for the request (${rule})`,
    keptOff: (rule) => `Kept off by ${rule}`,
    notSentTo: (rule) => `${rule} sends the request elsewhere`,
    notPreferred: (rule) => `${rule} prefers another server`,
    pastThreshold: (rule) => `At or past its threshold in ${rule}`,
    passedOver: () => "Could have served; another came first",
    denied: () => "Not considered: the request was denied",
    reserved: (id) => `Its free seats are held by ${id}`,
  } as Record<ServerFate, (id: string) => string>,

  reservations: "Reservations",
  unfilled: (unfilled: number, total: number): string => `${unfilled} of ${seats(total)} unfilled`,

  rules: "Rules",
  noRules: "There are no rules to run.",
  noSuchRules: "No rule is like that.",
  show: "Rules to show",
  all: "All",
  findRule: "Find a rule",
  showMore: (count: number): string => `Show more (${count.toLocaleString("en")} left)`,
  draft: "Draft",
  statuses: {
    matched: "Matched",
    notMatched: "Not matched",
    unknown: "Unknown",
    notReached: "Not reached",
    inactive: "Not in effect",
  } as Record<RuleTrace["status"], string>,
  priority: (priority: number): string => `Priority ${priority}.`,
  matchedOn: (servers: string[]): string => `It matched only for ${servers.join(", ")}.`,
  stoppedBy: (rule: string): string => `${rule} ended the pass before it.`,
  endedPass: "It ended the pass: rules with larger priority numbers did not run.",
  unknownBecause: "It depends on server facts that were not known, and only true matches.",
  schedule: (status: string): string => `Status at that time: ${status}.`,
  then: (actions: string[]): string => `Then ${actions.join("; ")}.`,
  everyRequest: "Every request",
  truths: { true: "True", false: "False", unknown: "Unknown" } as Record<Truth, string>,
  saw: (value: string): string => `saw ${value}`,
  blank: "(blank)",
  notKnown: "not known",
};
