const figure = (value: number): string => value.toLocaleString("en");

export const en = {
  list: (names: string[], more: number): string =>
    new Intl.ListFormat("en-GB").format(more > 0 ? [...names, `${figure(more)} more`] : names),
  estimated: (count: number, total: number): string =>
    `Durations are estimated for ${figure(count)} of ${figure(total)} requests, which have no recorded end.`,
  lacks: (facts: string): string => `This workload lacks ${facts}.`,
  untested: (rules: string): string => `That leaves ${rules} untested.`,
  noneUntested: "No rule depends on that.",
  unknownPools: (count: number, total: number): string =>
    count === total
      ? "None of this workload's pools is in the inventory, so no rule was tested"
      : `${figure(count)} of ${figure(total)} requests ask for pools that are not in the inventory`,
  unknownPoolsHelp: (pools: string): string =>
    `The requests count as refused. Add ${pools} on the Servers page; names must match exactly, case included.`,
  openServers: "Open Servers",
  idleDraft: {
    disabled: "The draft is disabled, so it never ran.",
    notInEffect:
      "The draft is not in effect at any time in this workload, so it never ran. Clear its effective dates to try it.",
  },

  admitted: "Admitted",
  refused: "Refused",
  waited: "Held by a throttle",
  meteredCost: "Metered cost",
  shareOf: (percent: string, total: string): string => `${percent} of ${total} requests`,
  waitSpread: (median: string, p95: string, worst: string): string => `median ${median} · p95 ${p95} · worst ${worst}`,
  nobodyWaited: "No job waited to start",
  meteredHours: (hours: string): string => `${hours} metered seat-hours, over all pools`,

  side: "Rules to show",
  sides: { saved: "Saved rules", draft: "With draft" },
  seatsInUse: "Seats in use",
  seatsInUseOf: (pool: string): string => `Seats in use on each server of ${pool}`,
  resolution: (step: string, zone: string): string => `The most in each ${step} · ${zone}`,
  pool: "Pool",
  poolDemand: (count: number, cost: string): string =>
    `${figure(count)} ${count === 1 ? "request" : "requests"} · cost ${cost}`,
  capacityOf: (server: string): string => `${server} full`,
  servers: "Servers",
  server: "Server",
  capacity: "Capacity",
  serverColumns: { peak: "Peak", jobs: "Jobs", seatHours: "Seat-hours", cost: "Cost" },

  refusalsByCause: "Refusals by cause",
  noRefusals: "Every request was admitted.",
  outcome: "Outcome",
  cause: "Cause",

  rules: "Rules",
  rulesHelp: "A rule decides when it refuses, places or paces a job.",
  noRules: "There are no rules, so each job went to the least used server.",
  rule: "Rule",
  matched: "Matched",
  decided: "Decided",
  findRule: "Find a rule",
  neverMatched: "Never matched",
  untestedBadge: "Untested",
  reservation: "Reservation",
  draftBadge: "Draft",
  idle: { disabled: "Disabled", notInEffect: "Not in effect" },

  requests: "Requests",
  searchRequests: "User, host, server, rule…",
  show: "Show",
  kinds: {
    all: "All requests",
    refused: "All refusals",
    waited: "Held by a throttle",
    changed: "Changed by the draft",
  },
  export: (format: string): string => `Export ${format}`,
  noRequests: "No request matches.",
  time: "Time",
  userAndHost: "User and host",
  startedAfter: (server: string, wait: string): string => `${server}, after ${wait}`,
  explain: "Explain",
  explainRequest: (number: number): string => `Explain request ${number}`,
  requestNumber: (number: number): string => `Request ${figure(number)}`,
  gaveUp: (retries: number): string =>
    `It was admitted, but the throttle had no slot for it, and it gave up after ${retries} ${retries === 1 ? "retry" : "retries"}.`,
  wentDown: "It was admitted, but its server was down when it asked to start.",
  wasHeld: (wait: string): string => `The throttle held it for ${wait} before it started.`,

  range: (first: number, last: number, total: number): string => `${figure(first)}–${figure(last)} of ${figure(total)}`,
  previous: "Previous page",
  next: "Next page",
};
