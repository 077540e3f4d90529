import {
  type Action,
  type Condition,
  compilePolicy,
  HOUR_MS,
  poolsSchema,
  reservationsSchema,
  rulesSchema,
} from "@usher/engine";
import { type RequestTable, type Setup, tabulate } from "@usher/simulator";
import { is, Site } from "../site.ts";
import { START, TIME_ZONE } from "../workloads.ts";

const SEATS = { prepaid: 70, metered: 30 };
const [PREPAID, METERED] = ["prepaid:27000", "metered:27000"];
const ALWAYS: Condition = { type: "allOf", items: [] };
const WAIT: Action = { kind: "Wait", params: {} };

/** The editor's templates, as an admin would fill them in. */
const RULES = {
  "prepaid first": [ALWAYS, { kind: "Cascade", params: { servers: [PREPAID, METERED] } }],
  "spread evenly": [ALWAYS, { kind: "RoundRobin", params: {} }],
  "drain a server": [ALWAYS, { kind: "KeepOff", params: { target: METERED } }],
  "shed load": [is("serverSaturationPct", "gte", 95), { kind: "KeepOff", params: { target: "@candidate" } }],
  "deny a login node": [is("clientHost", "matches", "login0*"), { kind: "Deny", params: {} }],
  "pace a burst": [ALWAYS, { kind: "Throttle", params: { maxPerSecond: 10, maxHoldSeconds: 5 } }],
  "8 seats a user": [ALWAYS, { kind: "Limit", params: { seats: 8, per: "user" } }],
  "3 seats a user": [ALWAYS, { kind: "Limit", params: { seats: 3, per: "user" } }],
  "cap a group": [is("userGroups", "containsAny", ["group0"]), { kind: "Limit", params: { pct: 30 } }],
  "fair shares": [ALWAYS, { kind: "Limit", params: { pct: 25, per: "project", borrow: true } }],
  "leave seats for desktops": [is("poolFreeSeatsAfter", "lt", 10), WAIT],
  "big jobs at night": [
    { type: "allOf", items: [is("seatsRequested", "gte", 4), is("timeOfDay", "between", ["08:00", "18:00"])] },
    WAIT,
  ],
  "metered after 15 minutes": [is("minutesWaited", "lt", 15), { kind: "KeepOff", params: { target: METERED } }],
} satisfies Record<string, [Condition, Action]>;

export type Template = keyof typeof RULES | "a reservation";
const TEMPLATES = [...Object.keys(RULES), "a reservation"] as Template[];

export interface Trial {
  templates: Template[];
  /** What the jobs ask for, beside what a pool can give. */
  load: number;
  mostSeats: number;
  /** Left out, there is a user for every 50 jobs. */
  users?: number;
  hasTimeLimits?: boolean;
  hasPriorities?: boolean;
  /** A tenth of the jobs also need a second pool. */
  hasTwoLicences?: boolean;
}

export function describeTrial({ templates, load, mostSeats, users, ...traits }: Trial): string {
  return [
    templates.join(" + ") || "no rule",
    `${Math.round(load * 100)}% load`,
    `1 to ${mostSeats} seats`,
    users && `${users} users`,
    traits.hasTimeLimits && "time limits",
    traits.hasPriorities && "priorities",
    traits.hasTwoLicences && "two licences",
  ]
    .filter(Boolean)
    .join(", ");
}

export function drawTrial(site: Site): Trial {
  const first = site.below(TEMPLATES.length);
  const second = (first + 1 + site.below(TEMPLATES.length - 1)) % TEMPLATES.length;
  return {
    templates: [TEMPLATES[first], TEMPLATES[second]] as Template[],
    load: site.below(3) === 0 ? 0.95 : 1.3,
    mostSeats: site.below(2) === 0 ? 4 : 8,
    users: site.below(3) === 0 ? 20 : undefined,
    hasTimeLimits: site.below(2) === 0,
    hasPriorities: site.below(3) === 0,
    hasTwoLicences: site.below(3) === 0,
  };
}

export function trialSetup({ templates }: Trial): Setup {
  const rules = templates.flatMap((name, index) =>
    name === "a reservation" ? [] : { id: `rule-${index}`, when: RULES[name][0], then: [RULES[name][1]] },
  );
  const reservation = { id: "held", vendor: "acme", feature: "solver", seats: 20, when: is("project", "eq", "p0") };
  const servers = Object.entries(SEATS).map(([host, total]) => ({ host, port: 27_000, total }));
  return {
    policy: compilePolicy({
      rules: rulesSchema.parse(rules),
      reservations: reservationsSchema.parse(templates.includes("a reservation") ? [reservation] : []),
      timeZone: TIME_ZONE,
    }),
    pools: poolsSchema.parse(["solver", "mesher"].map((feature) => ({ vendor: "acme", feature, servers }))),
    start: Date.parse(START),
    events: [],
    maxRetries: 3,
    waiting: true,
  };
}

/** Jobs of up to two hours. */
export function trialJobs(trial: Trial, count: number): RequestTable {
  const { load, mostSeats, users = count / 50 } = trial;
  const site = new Site(5);
  const meanGapMs = (HOUR_MS * (1 + mostSeats)) / 2 / (SEATS.prepaid + SEATS.metered) / load;
  let atMs = 0;
  const jobs = Array.from({ length: count }, (_, index) => {
    atMs += 1 + site.below(Math.round(2 * meanGapMs));
    const user = site.below(users);
    const durationMs = 1 + site.below(2 * HOUR_MS);
    const request = {
      vendor: "acme",
      feature: "solver",
      user: `user${user}`,
      project: `p${user % 10}`,
      groups: [`group${user % 3}`],
      clientHost: `login${site.below(20)}`,
      seats: 1 + site.below(mostSeats),
      atMs,
      durationMs,
      timeLimitMs: trial.hasTimeLimits ? durationMs + site.below(2 * durationMs) : undefined,
      priority: trial.hasPriorities ? site.below(1000) : 0,
      job: `job${index}`,
    };
    return trial.hasTwoLicences && site.below(10) === 0 ? [request, { ...request, feature: "mesher" }] : [request];
  });
  return tabulate(jobs.flat());
}
