import {
  byRunningOrder,
  compilePolicy,
  type Edit,
  type ListValues,
  type LocalClock,
  type Locale,
  listValues,
  localClock,
  type NamedList,
  type Policy,
  type Pool,
  type Reservation,
  type Rule,
  statusAt,
} from "@usher/engine";
import { isCoherent } from "./coherence.ts";
import { type Finding, type FindingCode, type Repair, SEVERITIES } from "./finding.ts";
import { KnownPools } from "./known-pools.ts";
import { all, any, type Formula } from "./logic/formula.ts";
import { Ranges } from "./logic/ranges.ts";
import { Solver } from "./logic/solver.ts";
import { messages, type Wording } from "./messages.ts";
import { type RuleFacts, ruleFacts } from "./rule-facts.ts";
import { INSTANT, type Pass, within } from "./variables.ts";

export interface AnalysisInput {
  rules: readonly Rule[];
  reservations?: readonly Reservation[];
  lists?: readonly NamedList[];
  /** With none, names and targets go unchecked. */
  pools: readonly Pool[];
  /** Epoch milliseconds. Findings speak of the time from then on. */
  now: number;
  timeZone: string;
  hookTimeoutMs: number;
  locale?: Locale;
  /** Report only what concerns this one. */
  focus?: { subject: Finding["subject"]; id: string };
}

export type Details = Pick<Finding, "path" | "witness"> & { causes?: string[]; fix?: Repair };

/** A draft is analysed as the admin types. */
const STEPS = { draft: 1_500_000, set: 10_000_000 };

/** Every search for an instant walks the same quarter hours, and `Intl` is slow. */
function remembering(clock: LocalClock): LocalClock {
  const times = new Map<number, ReturnType<LocalClock>>();
  return (now) => {
    const time = times.get(now) ?? clock(now);
    times.set(now, time);
    return time;
  };
}

function editFor(repair: Repair): Edit {
  return "rule" in repair
    ? { kind: "rule", id: repair.rule.id, value: repair.rule }
    : { kind: "reservation", id: repair.reservation.id, value: repair.reservation };
}

/** What the checks of one analysis share, and what they have found so far. */
export class Analyser {
  readonly findings: Finding[] = [];
  readonly undecided = new Set<string>();
  readonly words: Wording;
  readonly lists: ListValues;
  readonly inventory: KnownPools;
  readonly clock: LocalClock;
  readonly solver: Solver;
  readonly fromNowOn: Formula;
  /** The rules that are or will be in effect, in running order. */
  readonly active: RuleFacts[];
  /** Those of them that can end a pass, by id. */
  readonly enders: Map<string, RuleFacts>;
  private compiled: Policy | undefined;

  constructor(readonly input: AnalysisInput) {
    this.words = messages[input.locale ?? "en"];
    this.lists = listValues(input.lists ?? []);
    this.inventory = new KnownPools(input.pools);
    this.clock = remembering(localClock(input.timeZone));
    this.solver = new Solver((model) => isCoherent(model, this.clock), input.focus ? STEPS.draft : STEPS.set);
    this.fromNowOn = within(INSTANT, Ranges.of([input.now, Infinity]));
    this.active = input.rules
      .filter((rule) => rule.enabled && statusAt(rule, input.now) !== "expired")
      .sort(byRunningOrder)
      .map((rule) => this.facts(rule));
    const enders = this.active.filter(({ denies, sendTo }) => denies || sendTo.length > 0);
    this.enders = new Map(enders.map((facts) => [facts.rule.id, facts]));
  }

  facts(rule: Rule): RuleFacts {
    return ruleFacts(rule, this.lists);
  }

  policy(): Policy {
    this.compiled ??= compilePolicy({ ...this.input, reservations: [] });
    return this.compiled;
  }

  /** The rule matches and ends the pass: a `SendTo` does so only in a pool that has its target. */
  ends({ matches, matchesElsewhere, denies, sendTo }: RuleFacts, pass: Pass = 0): Formula {
    const matched = pass === 0 ? matches : matchesElsewhere();
    return denies ? matched : all([matched, any(sendTo.map((target) => this.inventory.serves(target)))]);
  }

  report(
    code: FindingCode,
    item: Rule | Reservation,
    message: string,
    { causes = [], fix, ...details }: Details = {},
  ): void {
    const subject = "then" in item ? "rule" : "reservation";
    this.findings.push({
      code,
      severity: SEVERITIES[code],
      subject,
      ruleIds: [...new Set([item.id, ...causes])],
      message,
      ...details,
      fix: fix && { ...fix, edits: [editFor(fix)] },
    });
  }
}
