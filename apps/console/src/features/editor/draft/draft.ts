import { type Action, DEFAULT_PRIORITY, RULE_SET } from "@usher/engine";
import { type ActionDraft, actionDraftOf, actionOf, type LooseAction, withoutBlanks } from "./action-draft.ts";
import type { NodeId, Tree } from "./tree.ts";
import { conditionOf, EVERY_REQUEST, type LooseCondition, treeOf } from "./tree-condition.ts";

export type Kind = "rule" | "reservation";

export interface Fields {
  readonly id: string;
  readonly description?: string;
  readonly enabled: boolean;
  readonly effectiveFrom?: string;
  readonly effectiveTo?: string;
  readonly priority?: number;
  readonly vendor: string;
  readonly feature: string;
  readonly seats?: number;
}

export type TreeName = "when" | "during";

/** A rule or a reservation being written. Each kind stores only its own parts. */
export interface Draft {
  readonly kind: Kind;
  readonly fields: Fields;
  readonly when: Tree;
  readonly during: Tree;
  /** The stored reservation spelt out a `during` that always holds. Otherwise such a one is left out. */
  readonly keepsEmptyDuring: boolean;
  readonly actions: readonly ActionDraft[];
}

/** A rule or a reservation in its stored shape, which may have blanks. */
export interface LooseDocument extends Partial<Fields> {
  ruleSet?: typeof RULE_SET;
  when?: LooseCondition;
  during?: LooseCondition;
  then?: readonly LooseAction[];
}

export type RuleDocument = LooseDocument & { when: LooseCondition; then: Action[] };
export type ReservationDocument = LooseDocument & { when: LooseCondition; vendor: string; feature: string };

function alwaysHolds(condition: LooseCondition): boolean {
  return condition.type === "allOf" && condition.items.length === 0;
}

export function draftOf(kind: Kind, document: LooseDocument): Draft {
  const { ruleSet: _, when = EVERY_REQUEST, during, then = [], ...given } = document;
  return {
    kind,
    fields: { id: "", enabled: true, priority: DEFAULT_PRIORITY, vendor: "", feature: "", ...given },
    when: treeOf(when),
    during: treeOf(during ?? EVERY_REQUEST),
    keepsEmptyDuring: during !== undefined && alwaysHolds(during),
    actions: then.map(actionDraftOf),
  };
}

export function ruleOf(draft: Draft): RuleDocument {
  const { id, description, priority = DEFAULT_PRIORITY, enabled, effectiveFrom, effectiveTo } = draft.fields;
  const when = conditionOf(draft.when);
  const then = draft.actions.map(actionOf);
  return withoutBlanks({
    id,
    ruleSet: RULE_SET,
    description,
    when,
    then,
    priority,
    enabled,
    effectiveFrom,
    effectiveTo,
  });
}

export function reservationOf(draft: Draft): ReservationDocument {
  const { id, description, vendor, feature, seats, enabled, effectiveFrom, effectiveTo } = draft.fields;
  const when = conditionOf(draft.when);
  const times = conditionOf(draft.during);
  const during = alwaysHolds(times) && !draft.keepsEmptyDuring ? undefined : times;
  return withoutBlanks({ id, description, vendor, feature, seats, when, during, enabled, effectiveFrom, effectiveTo });
}

/** What a save sends, with its keys in the stored order. */
export function documentOf(draft: Draft): LooseDocument {
  return draft.kind === "rule" ? ruleOf(draft) : reservationOf(draft);
}

export function jsonOf(draft: Draft): string {
  return JSON.stringify(documentOf(draft), null, 2);
}

export function treeNameOf(draft: Draft, id: NodeId): TreeName {
  return draft.during.nodes.has(id) ? "during" : "when";
}
