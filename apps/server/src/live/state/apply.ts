import type { Admission } from "./admission.ts";
import type { Decided, LiveEvent, Polled, Released } from "./events.ts";
import type { LiveState } from "./live-state.ts";

/** How far instances' clocks may differ before the difference is taken for a clock that was set back. */
export const CLOCK_TOLERANCE_MS = 2000;

function applyDecision(state: LiveState, { request, job, decision, admission }: Decided, at: number): void {
  state.outcomes[decision.outcome]++;
  if (decision.outcome === "UnknownPool") return;
  const { ledger } = state.pool(request);
  ledger.countRequest(at);
  if (decision.outcome !== "Admitted" || admission === undefined) return;
  state.add({
    id: admission.id,
    request,
    job,
    key: admission.key,
    index: admission.index ?? 0,
    of: admission.of ?? 1,
    grant: ledger.book(request, decision, admission.serverId ?? decision.server),
    admittedAt: at,
    startedAt: undefined,
    seenAt: at,
    hosts: undefined,
    leaseMs: undefined,
    slot: undefined,
    everCheckedOut: undefined,
    checkedOut: 0,
    missingSince: undefined,
  });
}

function applyRelease(state: LiveState, admission: Admission, { cause }: Released): void {
  const pool = state.pool(admission.request);
  pool.ledger.release(admission.grant);
  if (admission.slot !== undefined) pool.ledger.slots.cancel(admission.slot);
  state.remove(admission);
  if (pool.observations.size === 0 || !admission.grant.started) return;

  const key = pool.addressOf(admission).toLowerCase();
  pool.leavers.set(key, (pool.leavers.get(key) ?? new Set<string>()).add(admission.request.user.toLowerCase()));
  const observation = pool.observations.get(key);
  // Only the scheduler knows that a job has ended. Otherwise its checkout counts until a poll says that it is gone.
  if ((cause === "manual" || cause === "expired") && observation?.counts !== undefined) {
    const counts = { ...observation.counts, outside: observation.counts.outside + admission.checkedOut };
    pool.observe(key, { ...observation, counts });
  }
}

function applyPoll(state: LiveState, { pool: name, server, observation, matches }: Polled, at: number): void {
  const pool = state.pool(name);
  pool.observe(server, observation);
  if (observation?.problem === undefined) pool.leavers.delete(server);
  for (const [id, seats] of matches) {
    const admission = state.toChange(id);
    admission.everCheckedOut ||= seats > 0;
    admission.checkedOut = seats;
    admission.missingSince = seats > 0 ? undefined : (admission.missingSince ?? at);
    if (seats > 0) admission.seenAt = at;
  }
}

function applyToAdmission(state: LiveState, event: Extract<LiveEvent, { id: string }>, at: number): void {
  const admission = state.toChange(event.id);
  const { ledger } = state.pool(admission.request);
  switch (event.type) {
    case "slotBooked":
      ledger.slots.book(event.slot, at);
      admission.slot = event.slot;
      admission.seenAt = event.slot;
      break;
    case "slotFreed":
      ledger.slots.cancel(admission.slot as number);
      admission.slot = undefined;
      break;
    case "stalled":
      state.outcomes[event.outcome]++;
      admission.seenAt = event.until;
      break;
    case "started":
      ledger.start(admission.grant);
      admission.slot = undefined;
      admission.startedAt = at;
      admission.seenAt = at;
      admission.hosts = event.hosts;
      admission.leaseMs = event.leaseMs;
      break;
    case "renewed":
      admission.seenAt = at;
      admission.missingSince = undefined;
      admission.leaseMs = event.leaseMs ?? admission.leaseMs;
      break;
    case "released":
      applyRelease(state, admission, event);
  }
}

/** Windows that hold instants from a clock that was ahead would throttle everyone until the time came round again. */
function forgetWindows(state: LiveState): void {
  for (const { ledger } of state.pools.values()) {
    ledger.recall({ ...ledger.memory(), requests: [], starts: [], slots: [] });
  }
}

/** The only way in which live state changes, whether the event was made here a moment ago or read from the journal. */
export function apply(state: LiveState, event: LiveEvent, at: number): void {
  if (at < state.at) forgetWindows(state);
  state.at = at;
  if (event.type === "decided") applyDecision(state, event, at);
  else if (event.type === "polled") applyPoll(state, event, at);
  else if (event.type === "withdrawn") state.pool(event.pool).ledger.countRequest(at);
  else if (event.type === "healthChanged") state.unhealthyServers[event.healthy ? "delete" : "add"](event.server);
  else if (event.type !== "releasedByHand") applyToAdmission(state, event, at);
}
