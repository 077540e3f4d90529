import * as z from "zod";
import { ACTION_KINDS, ACTIONS, actionSchema, catalogWording, FACT_NAMES, FACTS, LIMITS, OPERATORS } from "../index.ts";

const words = catalogWording.en;

const FACT_NOTES = {
  clientHost: "The submitting host",
  userSeats: "Admitted in this pool and not yet released, plus those asked for",
  minutesWaited: "How many of the clock's whole minutes have begun since the job asked",
  poolFreeSeatsAfter: "Pool free seats less those asked for; may be negative",
  poolAdmitsPerSecond: "Requests to the pool in the last 1,000 ms, this one and refused ones included",
  poolTotalSeats: "This and the next four count healthy servers only",
  serverId: "`host:port`, unless the inventory gives an `id`",
  serverName: "The host alone, as the inventory spells it",
  serverSeatsConsumed: "Checked out",
  serverSeatsReserved: "Admitted and not yet checked out",
  serverFreeSeats: "`total - used`, where `used` is consumed plus reserved",
  serverHasCapacity: "Headroom is at least the seats requested",
  serverConstraintHeadroom: "`min(total, limit) - used`",
  serverSaturationPct: "`used * 100 / total`; 100 where `total` is 0",
};

const OPERATOR_NOTES = {
  eq: "Text is compared exactly, case included",
  in: 'A list. Here and in `matches`, `inNetwork` and `containsAny`, `{"list": "id"}` stands for any value of a named list',
  matches: "The whole value against `*` and `?`, ignoring case. Every other character is literal",
  inNetwork:
    "An IPv4 or IPv6 CIDR range. Tests `clientAddress`, or else `clientHost`; a name is never resolved, and is in no network",
  between: '`["18:00", "08:00"]`: from the first up to but not including the second, across midnight if need be',
  containsAny: "A list of names",
};

const PARAMS_IN_WORDS = {
  Limit:
    "`seats` or `pct` (of pool total seats); `per`: `all` (default), `user` or `project`; `borrow` (default false)",
  Cascade: '`servers`: each `"target"` (until full), `{target, maxUsagePct}` or `{target, maxSeats}`',
  WeightedRoundRobin: "`servers`: each `{target, weight}`, at least one weight above 0",
};

const LIMIT_NAMES = {
  rules: "Rules",
  reservations: "Reservations",
  lists: "Named lists",
  checks: "Checks",
  requestsInCheck: "Requests in a check",
  draws: "Pools that one pool draws on",
  yearlyPrice: "The yearly price of a seat",
  spanMs: "Milliseconds in a time, a wait or a duration",
  conditions: "Conditions in a rule",
  depth: "Levels of groups in a rule",
  actions: "Actions in a rule",
  listValues: "Values in a list",
  textLength: "Characters in a text",
  idLength: "Characters in an id",
  pools: "Pools",
  serversInPool: "Servers in a pool",
  seats: "Seats in any count",
};

const code = (text) => `\`${text}\``;
const table = (head, rows) =>
  [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

function paramsOf(kind) {
  const { params } = z.toJSONSchema(
    actionSchema.options.find(({ shape }) => shape.kind.value === kind),
    { io: "input" },
  ).properties;
  const note = (name) =>
    params.required?.includes(name)
      ? ""
      : name in ACTIONS[kind].defaults
        ? ` (default ${ACTIONS[kind].defaults[name]})`
        : " (optional)";
  return (
    PARAMS_IN_WORDS[kind] ??
    (Object.keys(params.properties)
      .map((name) => code(name) + note(name))
      .join(", ") ||
      "none")
  );
}

const factRow = (name) => {
  const { group, type, choices } = FACTS[name];
  return [
    words.factGroups[group],
    code(name),
    words.facts[name],
    type,
    choices?.map(code).join(", ") ?? FACT_NOTES[name] ?? "",
  ];
};

const operatorRow = ([op, shownAs]) => {
  const types = Object.keys(OPERATORS).filter((type) => OPERATORS[type].includes(op));
  return [code(op), shownAs, types.join(", "), OPERATOR_NOTES[op] ?? ""];
};

export const referencePage = `# Rule reference

Generated from the engine's catalog: after changing that, run \`vitest run -u\` in \`packages/engine\`.
[Writing rules](rules.md) says how these parts make a decision.

## Facts

${table(["group", "`fact`", "shown as", "type", "notes"], FACT_NAMES.map(factRow))}

## Operators

${table(["`op`", "shown as", "for types", "value"], Object.entries(words.operators).map(operatorRow))}

## Actions

${table(
  ["`kind`", "shown as", "`params`"],
  ACTION_KINDS.map((kind) => [code(kind), words.actions[kind], paramsOf(kind)]),
)}

## Limits

${table(
  ["what", "at most"],
  Object.entries(LIMITS).map(([name, limit]) => [LIMIT_NAMES[name], limit.toLocaleString("en")]),
)}
`;
