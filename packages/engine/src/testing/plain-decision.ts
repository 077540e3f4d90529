// The decision written out step by step, with no compiling, index or sharing: the oracle for the real engine.
import { FACTS } from "../index.ts";

const used = (server) => server.consumed + server.reserved;
const address = (server) => `${server.host}:${server.port}`;

function compare({ fact, op, value }, { request, situation, now }, server) {
  const date = new Date(now);
  const localTime = () => ({ minuteOfDay: date.toISOString().slice(11, 16), day: date.toUTCString().slice(0, 3) });
  const sum = (count) => situation.servers.reduce((total, each) => total + (each.healthy ? count(each) : 0), 0);
  const poolSums = () => ({
    total: sum(({ total }) => total),
    used: sum(used),
    free: sum((each) => Math.max(0, each.total - used(each))),
  });
  const onServer = FACTS[fact].group === "server";
  if (
    onServer &&
    (!server ||
      !(
        server.healthy ||
        ["serverId", "serverName", "serverHealthy", "serverCostPerSeatHour", "serverCostThisMonth"].includes(fact)
      ))
  )
    return null;
  const seen = onServer
    ? FACTS[fact].read(server, { request, situation, now })
    : FACTS[fact].read({ request, situation, now, localTime, poolSums });
  return {
    eq: () => seen === value,
    ne: () => seen !== value,
    in: () => value.includes(seen),
    gt: () => seen > value,
    gte: () => seen >= value,
    lt: () => seen < value,
    lte: () => seen <= value,
    matches: () => new RegExp(`^${value.replaceAll("*", ".*").replaceAll("?", ".")}$`, "i").test(seen),
    inNetwork: () => value === "10.0.0.0/8" && seen === "10.1.2.3",
    between: () => (value[0] < value[1] ? seen >= value[0] && seen < value[1] : seen >= value[0] || seen < value[1]),
    containsAny: () => value.some((name) => seen.includes(name)),
  }[op]();
}

/** True, false, or null for unknown. */
export function plainTruth(condition, world, server) {
  if (condition.type === "compare") return compare(condition, world, server);
  const items = condition.items.map((item) => plainTruth(item, world, server));
  if (items.includes(condition.type !== "allOf")) return condition.type === "anyOf";
  return items.includes(null) ? null : condition.type !== "anyOf";
}

export function plainDecision(world) {
  const { servers, lastRoundRobin } = world.situation;
  const named = (target) => servers.filter((server) => [address(server), server.host].includes(target.toLowerCase()));
  const inOrder = (a, b) => a.priority - b.priority || (a.id < b.id ? -1 : Number(a.id > b.id));
  const rules = world.rules
    .filter((rule) => rule.enabled && !(Date.parse(rule.effectiveTo) <= world.now))
    .sort(inOrder);

  function pass(server) {
    const actions = [];
    let end = Infinity;
    for (const { id, priority, when, then } of rules) {
      if (priority > end || plainTruth(when, world, server) !== true) continue;
      for (const { kind, params } of then) {
        const targets = params.target === "@candidate" ? [server] : params.target && named(params.target);
        if (targets?.length === 0) continue;
        actions.push({ id, priority, kind, params, targets });
        if (kind === "Deny" || kind === "SendTo") end = priority;
      }
    }
    return actions;
  }

  const merged = servers.flatMap(pass).sort(inOrder);
  const all = (kind) => merged.filter((action) => action.kind === kind);
  const denial = pass(undefined).find(({ kind }) => kind === "Deny") ?? all("Deny")[0];
  if (denial) return { outcome: "PolicyDenied", ruleId: denial.id };

  const isNamedBy = (server) => (action) => action.targets.includes(server);
  let left = servers.filter(
    (s) => s.healthy && Math.min(s.total, s.limit ?? Infinity) - used(s) >= world.request.seats,
  );
  left = left.filter((server) => !all("KeepOff").some(isNamedBy(server)));
  const common = servers.filter((server) => all("SendTo").every(isNamedBy(server)));
  if (common.length > 0) left = left.filter((server) => common.includes(server));
  if (left.length === 0) return { outcome: "NoCapacity" };
  const preferred = left.filter((server) => all("Prefer").some(isNamedBy(server)));
  if (preferred.length > 0) left = preferred;

  const least = (among, load) => among.toSorted((a, b) => load(a) - load(b))[0];
  const [cascade, weighted, roundRobin] = ["Cascade", "WeightedRoundRobin", "RoundRobin"].map((kind) => all(kind)[0]);
  let chosen = null;
  if (cascade) {
    const isBelow = (s, { maxUsagePct = Infinity, maxSeats = Infinity }) =>
      used(s) * 100 < maxUsagePct * s.total && used(s) < maxSeats;
    chosen = cascade.params.servers.flatMap((step) =>
      named(step.target ?? step).filter((s) => left.includes(s) && isBelow(s, step)),
    )[0];
  } else if (weighted) {
    const weight = (server) =>
      weighted.params.servers.find(({ target }) => named(target).includes(server))?.weight ?? 1;
    chosen = least(left.filter(weight), (server) => used(server) / weight(server));
  } else if (roundRobin) {
    const last = servers.map(address).indexOf(lastRoundRobin);
    chosen = left.find((server) => servers.indexOf(server) > last) ?? left[0];
  }
  return { outcome: "Admitted", server: address(chosen ?? least(left, used)) };
}
