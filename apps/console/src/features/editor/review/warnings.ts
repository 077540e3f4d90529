import { CANDIDATE, FACTS, type FactName, nearMiss, normaliseTarget, takesList } from "@usher/engine";
import { takesServers, takesTarget } from "../draft/action-draft.ts";
import { type Comparison, settled } from "../draft/comparison.ts";
import type { Draft } from "../draft/draft.ts";
import type { Edit } from "../draft/edit-draft.ts";
import type { NodeId } from "../draft/tree.ts";
import { type FieldKey, keyOf } from "./field-key.ts";
import type { Inventory } from "./inventory.ts";

/** Something valid that was probably not meant. */
export interface Warning {
  code: "unknownName" | "unknownTarget" | "outerSpaces" | "literalWildcard" | "literalComma" | "deniesWholeRequest";
  /** The value that it is about. */
  value: string;
  /** What the fix puts in the value's place. */
  suggestion?: string;
  fix?: Edit;
}

function misspelling(
  value: string,
  known: ReadonlySet<string> | undefined,
  code: Warning["code"],
  respell: (right: string) => Edit,
): Warning | undefined {
  if (!known?.size || value === "" || known.has(value)) return undefined;
  const respelt = normaliseTarget(value);
  // People say lic01 for lic01.example.com.
  const suggestion = known.has(respelt)
    ? respelt
    : (nearMiss(value, known) ?? [...known].find((name) => name.startsWith(`${value}.`)));
  return { code, value, suggestion, fix: suggestion === undefined ? undefined : respell(suggestion) };
}

function comparisonWarning(id: NodeId, comparison: Comparison, inventory: Inventory): Warning | undefined {
  const { fact, op, value } = comparison;
  if (!["text", "host", "list"].includes(FACTS[fact].type) || op === "inNetwork") return undefined;
  const known = op === "matches" ? undefined : inventory.names[fact];
  const become = (change: Partial<Comparison>): Edit => ({
    do: "compare",
    id,
    comparison: { ...comparison, ...change },
  });
  const values = [value ?? []].flat().map(String);
  for (const text of values) {
    if (known?.has(text)) continue;
    const respell = (right: string): Edit =>
      become({ value: takesList(op) ? [...new Set(values.map((each) => (each === text ? right : each)))] : right });
    if (op === "eq" && /[*?]/.test(text))
      return { code: "literalWildcard", value: text, fix: become({ op: "matches" }) };
    if (op === "eq" && text.includes(",")) {
      const parts = text.split(",").map((part) => part.trim());
      return { code: "literalComma", value: text, fix: become({ op: "in", value: parts.filter(Boolean) }) };
    }
    if (text !== text.trim()) return { code: "outerSpaces", value: text, fix: respell(text.trim()) };
    const warning = misspelling(text, known, "unknownName", respell);
    if (warning) return warning;
  }
  return undefined;
}

/** An edit keeps the other nodes, so only its own row is searched for near misses again. */
const remembered = new WeakMap<Comparison, { id: NodeId; inventory: Inventory; warning: Warning | undefined }>();

function rememberedWarning(id: NodeId, comparison: Comparison, inventory: Inventory): Warning | undefined {
  const last = remembered.get(comparison);
  if (last?.id === id && last.inventory === inventory) return last.warning;
  const warning = comparisonWarning(id, settled(comparison), inventory);
  remembered.set(comparison, { id, inventory, warning });
  return warning;
}

export function warningsOf(draft: Draft, inventory: Inventory): Map<FieldKey, Warning> {
  const warnings = new Map<FieldKey, Warning>();
  function note(key: FieldKey, warning: Warning | undefined): void {
    if (warning) warnings.set(key, warning);
  }
  function checkTarget(id: NodeId, typed: string, edit: "setAction" | "setServer"): void {
    const target = normaliseTarget(typed);
    if (target === CANDIDATE) return;
    const respell = (right: string): Edit => ({ do: edit, id, change: { target: right } });
    note(keyOf(id, "target"), misspelling(target.toLowerCase(), inventory.targets, "unknownTarget", respell));
  }

  const facts = new Set<FactName>();
  for (const [id, node] of draft.when.nodes) {
    if (node.type !== "compare") continue;
    facts.add(node.fact);
    note(keyOf(id, "value"), rememberedWarning(id, node, inventory));
  }
  for (const { id, kind, target, servers } of draft.actions) {
    if (takesTarget(kind)) checkTarget(id, target, "setAction");
    if (takesServers(kind)) for (const entry of servers) checkTarget(entry.id, entry.target, "setServer");
    if (kind === "Deny" && [...facts].some((fact) => FACTS[fact].group === "server")) {
      const fix: Edit = { do: "setAction", id, change: { kind: "KeepOff", target: CANDIDATE } };
      note(keyOf(id, "kind"), { code: "deniesWholeRequest", value: kind, fix });
    }
  }
  if (draft.kind === "reservation") {
    const { vendor, feature } = draft.fields;
    const ofVendor = new Set(inventory.pools.filter((pool) => pool.vendor === vendor).map((pool) => pool.feature));
    const features = ofVendor.size > 0 ? ofVendor : inventory.names.feature;
    note(
      "vendor",
      misspelling(vendor, inventory.names.vendor, "unknownName", (right) => ({
        do: "setFields",
        fields: { vendor: right },
      })),
    );
    note(
      "feature",
      misspelling(feature, features, "unknownName", (right) => ({ do: "setFields", fields: { feature: right } })),
    );
  }
  return warnings;
}
