import { type Action, DEFAULT_PRIORITY, type Reservation, RULE_SET, type Rule } from "@usher/engine";
import type { DraftEdit, Seen } from "../../draft/edits.ts";
import { type ActionValues, type LooseAction, toAction, toActionValues, withoutBlanks } from "./action-values.ts";
import type { NodeId, Tree } from "./tree.ts";
import { EVERY_REQUEST, type LooseCondition, toCondition, toTree } from "./tree-condition.ts";

export type Kind = "rule" | "reservation";
export type Saveable = Rule | Reservation;
export type TreeName = "when" | "during";

/** All that react-hook-form holds. Null is a blank, and NaN is text that is no number. */
export interface FormValues {
  id: string;
  description: string | null;
  enabled: boolean;
  effectiveFrom: string | null;
  effectiveTo: string | null;
  desktops: boolean | null;
  priority: number | null;
  vendor: string;
  feature: string;
  seats: number | null;
  actions: ActionValues[];
}

/** What the controls hold of a rule or a reservation. Each kind stores only its own parts. */
export interface Content {
  readonly kind: Kind;
  readonly values: FormValues;
  readonly when: Tree;
  readonly during: Tree;
  /** The stored reservation spelt out a `during` that always holds. Otherwise such a one is left out. */
  readonly keepsEmptyDuring: boolean;
}

/** One step of undo. The version is part of it, so that no undo can pair old content with a newer version. */
export interface RuleDraft extends Content {
  /** What a save replaces. */
  readonly seen?: Seen<Saveable>;
  /** Edits of other documents that are saved with it: new lists, and fixes to other rules. */
  readonly alongside: readonly DraftEdit[];
  /** Typed into Saved JSON, and not yet fit for the form. */
  readonly unappliedJson?: string;
}

/** A rule or a reservation in its stored shape, which may have blanks. */
export interface LooseDocument extends Partial<Omit<FormValues, "actions">> {
  ruleSet?: typeof RULE_SET;
  when?: LooseCondition;
  during?: LooseCondition;
  then?: readonly LooseAction[];
}

type Written<Document> = Omit<Document, "when" | "during"> & { when: LooseCondition; during?: LooseCondition };

const BLANK_VALUES: Omit<FormValues, "actions"> = {
  id: "",
  description: null,
  enabled: true,
  effectiveFrom: null,
  effectiveTo: null,
  desktops: null,
  priority: DEFAULT_PRIORITY,
  vendor: "",
  feature: "",
  seats: null,
};

function alwaysHolds(condition: LooseCondition): boolean {
  return condition.type === "allOf" && condition.items.length === 0;
}

export function toContent(kind: Kind, document: LooseDocument): Content {
  const { ruleSet: _, when = EVERY_REQUEST, during, then = [], ...given } = document;
  return {
    kind,
    values: { ...BLANK_VALUES, ...given, actions: then.map(toActionValues) },
    when: toTree(when),
    during: toTree(during ?? EVERY_REQUEST),
    keepsEmptyDuring: during !== undefined && alwaysHolds(during),
  };
}

export function toDraft(kind: Kind, document: LooseDocument, seen?: RuleDraft["seen"]): RuleDraft {
  return { ...toContent(kind, document), seen, alongside: [] };
}

export function toRule({ values, when }: Content): Written<Rule> {
  const { id, description, priority, enabled, effectiveFrom, effectiveTo, desktops } = values;
  const then: Action[] = values.actions.map(toAction);
  return withoutBlanks({
    id,
    ruleSet: RULE_SET,
    description,
    when: toCondition(when),
    then,
    priority: priority ?? DEFAULT_PRIORITY,
    enabled,
    effectiveFrom,
    effectiveTo,
    desktops,
  } as const);
}

export function toReservation(content: Content): Written<Reservation> {
  const { id, description, vendor, feature, seats, enabled, effectiveFrom, effectiveTo, desktops } = content.values;
  const when = toCondition(content.when);
  const times = toCondition(content.during);
  const during = alwaysHolds(times) && !content.keepsEmptyDuring ? undefined : times;
  return withoutBlanks({
    id,
    description,
    vendor,
    feature,
    seats,
    when,
    during,
    enabled,
    effectiveFrom,
    effectiveTo,
    desktops,
  });
}

/** What a save sends, with its keys in the stored order. Until it is validated, it may have blanks. */
export function toDocument(content: Content): Saveable {
  return (content.kind === "rule" ? toRule(content) : toReservation(content)) as Saveable;
}

export function toJson(content: Content): string {
  return JSON.stringify(toDocument(content), null, 2);
}

export function treeHolding(content: Content, id: NodeId): TreeName {
  return content.during.nodes.has(id) ? "during" : "when";
}
