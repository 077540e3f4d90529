import {
  ACTIONS,
  type Action,
  type ActionKind,
  actionSchema,
  CANDIDATE,
  type LimitScope,
  normaliseTarget,
} from "@usher/engine";
import * as z from "zod";

type KeysOfEach<Union> = Union extends Record<string, never> ? never : keyof Union;
export type ParamName = KeysOfEach<Action["params"]>;

/** The parameters that each kind takes, in their stored order. */
export const PARAM_NAMES = Object.fromEntries(
  actionSchema.options.map(({ shape: { kind, params } }) => [
    kind.value,
    Object.keys((params instanceof z.ZodDefault ? params.unwrap() : params).shape),
  ]),
) as Record<ActionKind, ParamName[]>;

export const SPILLS = ["full", "maxUsagePct", "maxSeats"] as const;
export type Spill = (typeof SPILLS)[number];

export const LIMIT_UNITS = ["seats", "pct"] as const;
export type LimitUnit = (typeof LIMIT_UNITS)[number];

/** One line of a cascade or of a list of weights. */
interface ServerValues {
  target: string;
  spill: Spill;
  maxUsagePct: number | null;
  maxSeats: number | null;
  weight: number | null;
}

/** Holds the parameters of every kind, so that trying another kind and coming back loses nothing. Null is a blank. */
export interface ActionValues {
  kind: ActionKind;
  target: string;
  servers: ServerValues[];
  reason: string | null;
  maxPerSecond: number | null;
  maxHoldSeconds: number | null;
  /** Which of `seats` and `pct` counts. */
  unit: LimitUnit;
  seats: number | null;
  pct: number | null;
  per: LimitScope | null;
  borrow: boolean | null;
}

type LooseServer = string | Partial<Omit<ServerValues, "spill">>;

/** An action in its stored shape, which may have blanks. */
export interface LooseAction {
  kind: ActionKind;
  params?: Partial<Pick<ActionValues, Exclude<ParamName, "servers">>> & { servers?: readonly LooseServer[] };
}

const BLANK_PARAMS = {
  reason: null,
  maxPerSecond: null,
  maxHoldSeconds: null,
  seats: null,
  pct: null,
  per: null,
  borrow: null,
} as const;

export function withoutBlanks<Fields extends object>(fields: Fields): { [Key in keyof Fields]: Fields[Key] & {} } {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => (value ?? null) !== null)) as never;
}

export function toServerValues(stored: LooseServer): ServerValues {
  const server = typeof stored === "string" ? { target: stored } : stored;
  const spill = SPILLS.find((name) => name in server) ?? "full";
  return { maxUsagePct: 80, maxSeats: null, weight: 1, ...server, target: normaliseTarget(server.target ?? ""), spill };
}

export function toActionValues({ kind, params = {} }: LooseAction): ActionValues {
  const servers = (params.servers ?? (PARAM_NAMES[kind].includes("servers") ? [""] : [])).map(toServerValues);
  const unit = "pct" in params ? "pct" : "seats";
  return { ...BLANK_PARAMS, ...params, kind, unit, target: normaliseTarget(params.target ?? ""), servers };
}

/** The server that was chosen comes along to the new kind. */
export function withKind(action: ActionValues, kind: ActionKind): ActionValues {
  const own = action.target === CANDIDATE ? "" : action.target;
  const target = (ACTIONS[kind].takesCandidate ? action.target : own) || (action.servers[0]?.target ?? "");
  const needsServer = PARAM_NAMES[kind].includes("servers") && action.servers.length === 0;
  return { ...action, kind, target, servers: needsServer ? [toServerValues(own)] : action.servers };
}

function storedServer(server: ServerValues, kind: ActionKind): unknown {
  const target = normaliseTarget(server.target);
  const amount = kind === "Cascade" ? server.spill : "weight";
  return amount === "full" ? target : { target, [amount]: server[amount] ?? Number.NaN };
}

function storedParam(action: ActionValues, name: ParamName): unknown {
  if (name === "target") return normaliseTarget(action.target);
  if (name === "servers") return action.servers.map((server) => storedServer(server, action.kind));
  if (name === "seats" || name === "pct") return name === action.unit ? (action[name] ?? Number.NaN) : null;
  return action[name];
}

/** A blank that is optional is left out. One that is required becomes NaN or "", which do not validate. */
export function toAction(action: ActionValues): Action {
  const params = Object.fromEntries(PARAM_NAMES[action.kind].map((name) => [name, storedParam(action, name)]));
  return { kind: action.kind, params: withoutBlanks(params) } as Action;
}
