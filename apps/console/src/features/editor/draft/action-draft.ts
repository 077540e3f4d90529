import { type Action, type ActionKind, CANDIDATE, type CascadeStep, normaliseTarget } from "@usher/engine";
import { type NodeId, newId } from "./tree.ts";

export const SPILLS = ["full", "maxUsagePct", "maxSeats"] as const;
export type Spill = (typeof SPILLS)[number];

/** One line of a cascade or of a list of weights. */
export interface ServerEntry {
  readonly id: NodeId;
  readonly target: string;
  readonly spill: Spill;
  readonly maxUsagePct?: number;
  readonly maxSeats?: number;
  readonly weight?: number;
}

/** Holds the parameters of every kind, so that trying another kind and coming back loses nothing. */
export interface ActionDraft {
  readonly id: NodeId;
  readonly kind: ActionKind;
  readonly target: string;
  readonly servers: readonly ServerEntry[];
  readonly reason?: string;
  readonly maxPerSecond?: number;
  readonly maxHoldSeconds?: number;
}

type LooseEntry = string | Partial<Omit<ServerEntry, "id" | "spill">>;

/** An action in its stored shape, which may have blanks. */
export interface LooseAction {
  kind: ActionKind;
  params?: Partial<Omit<ActionDraft, "id" | "kind" | "servers">> & { servers?: readonly LooseEntry[] };
}

export function takesServers(kind: ActionKind): boolean {
  return kind === "Cascade" || kind === "WeightedRoundRobin";
}

export function takesTarget(kind: ActionKind): boolean {
  return kind === "SendTo" || takesCandidate(kind);
}

export function takesCandidate(kind: ActionKind): boolean {
  return kind === "Prefer" || kind === "KeepOff";
}

export function entryOf(stored: LooseEntry): ServerEntry {
  const entry = typeof stored === "string" ? { target: stored } : stored;
  const spill = SPILLS.find((name) => name in entry) ?? "full";
  return { maxUsagePct: 80, weight: 1, ...entry, id: newId(), target: normaliseTarget(entry.target ?? ""), spill };
}

export function actionDraftOf({ kind, params = {} }: LooseAction): ActionDraft {
  const servers = (params.servers ?? (takesServers(kind) ? [""] : [])).map(entryOf);
  return { ...params, id: newId(), kind, target: normaliseTarget(params.target ?? ""), servers };
}

/** The server that was chosen comes along to the new kind. */
export function withKind(action: ActionDraft, kind: ActionKind): ActionDraft {
  const own = action.target === CANDIDATE ? "" : action.target;
  const target = (takesCandidate(kind) ? action.target : own) || (action.servers[0]?.target ?? "");
  const servers = takesServers(kind) && action.servers.length === 0 ? [entryOf(own)] : action.servers;
  return { ...action, kind, target, servers };
}

function cascadeStepOf(entry: ServerEntry): CascadeStep {
  const target = normaliseTarget(entry.target);
  return entry.spill === "full" ? target : { target, [entry.spill]: entry[entry.spill] ?? Number.NaN };
}

export function withoutBlanks<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;
}

/** A blank that is optional is left out. One that is required becomes NaN or "", which do not validate. */
export function actionOf({ kind, target, servers, reason, maxPerSecond, maxHoldSeconds }: ActionDraft): Action {
  switch (kind) {
    case "Cascade":
      return { kind, params: { servers: servers.map(cascadeStepOf) } };
    case "RoundRobin":
      return { kind, params: {} };
    case "WeightedRoundRobin": {
      const weights = servers.map((each) => ({
        target: normaliseTarget(each.target),
        weight: each.weight ?? Number.NaN,
      }));
      return { kind, params: { servers: weights } };
    }
    case "Deny":
      return { kind, params: withoutBlanks({ reason }) };
    case "Throttle":
      return { kind, params: withoutBlanks({ maxPerSecond, maxHoldSeconds }) };
    default:
      return { kind, params: { target: normaliseTarget(target) } };
  }
}
