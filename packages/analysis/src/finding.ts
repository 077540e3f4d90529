import type { Edit, NamedList, Pool, Reservation, Rule, SeatRequest, SpentAmount } from "@usher/engine";

/** An error means that a rule cannot do what it says; a warning, that it may not do what was meant. */
export const SEVERITIES = {
  DeniesEverything: "error",
  NeverMatches: "error",
  Shadowed: "error",
  ConflictingSend: "error",
  LimitPassesNobody: "error",
  WaitNeverEnds: "warning",
  SendToKeptOff: "warning",
  SendBypassesGuard: "warning",
  DistributionOverridden: "warning",
  UnknownTarget: "warning",
  UnknownName: "warning",
  ServerConditionDenies: "warning",
  HoldExceedsAdapterTimeout: "warning",
  NotForDesktops: "warning",
  Expired: "warning",
  SeatsExpire: "warning",
} as const;

export type FindingCode = keyof typeof SEVERITIES;

/** A scenario for `/simulate`, whose last request shows the finding. */
export interface Witness {
  rules: Rule[];
  reservations: Reservation[];
  lists: NamedList[];
  pools: Pool[];
  spent?: SpentAmount[];
  start: string;
  timeZone: string;
  requests: (SeatRequest & { queueMs?: number })[];
}

/** The whole rule or reservation as it would be after the fix. */
export type Repair = { label: string } & ({ rule: Rule } | { reservation: Reservation });
export type Fix = Repair & { edits: Edit[] };

export interface Finding {
  code: FindingCode;
  severity: (typeof SEVERITIES)[FindingCode];
  /** What `ruleIds` are the ids of. */
  subject: "rule" | "reservation";
  /** The first is the one that the finding is about; the rest cause it. For `SeatsExpire`, all that depend on the seats, if any do. */
  ruleIds: string[];
  message: string;
  /** The dotted path of the field at fault, in the first. */
  path?: string;
  /** For `SeatsExpire`, as `vendor:feature`. */
  pool?: string;
  witness?: Witness;
  fix?: Fix;
}

export interface Analysis {
  findings: Finding[];
  /** Ids about which some question was left open: nothing is proven there, either way. */
  undecided: string[];
}
