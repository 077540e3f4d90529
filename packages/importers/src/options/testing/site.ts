import { applyEdits, EMPTY_POLICY_SET, poolSchema, reservationSchema, ruleSchema } from "@usher/engine";
import { parseOptions } from "../parse-options.ts";
import { exportOptions } from "../write/export-options.ts";

export const is = (fact, ...names) => ({
  type: "compare",
  fact,
  ...(names.length === 1 ? { op: "eq", value: names[0] } : { op: "in", value: names }),
});
export const not = (...items) => ({ type: "not", items });

const rule = (id, action, items) =>
  ruleSchema.parse({ id, when: { type: "allOf", items }, then: [action], desktops: true });
export const deny = (id, ...items) => rule(id, { kind: "Deny", params: {} }, items);
export const limit = (id, seats, per, ...items) => rule(id, { kind: "Limit", params: { seats, per } }, items);
export const reserve = (id, seats, feature, when) =>
  reservationSchema.parse({ id, vendor: "acme", feature, seats, when, desktops: true });

export const pool = (feature, server?, more?) =>
  poolSchema.parse({ vendor: "acme", feature, servers: [{ host: "lic1", port: 27000, total: 6, ...server }], ...more });

const kindOf = (document) => ("then" in document ? "rule" : "values" in document ? "list" : "reservation");

/** A policy that remembers its past, as the store does. */
export class Site {
  current;
  past: { imported; deleted } = { imported: [], deleted: [] };

  constructor(pools = [pool("solver"), pool("mesher")]) {
    this.current = { ...EMPTY_POLICY_SET, pools };
  }

  apply(edits) {
    this.current = applyEdits(this.current, edits);
    for (const edit of edits) this.past[edit.value ? "imported" : "deleted"].push(edit);
    return this;
  }

  save = (...documents) => this.apply(documents.map((value) => ({ kind: kindOf(value), id: value.id, value })));
  remove = (document) => this.apply([{ kind: kindOf(document), id: document.id, value: null }]);
  documents = () => [...this.current.rules, ...this.current.reservations, ...this.current.lists];
  find = (start) => this.documents().find(({ id }) => id.startsWith(start));
  read = (text) => parseOptions(text, { vendor: "acme", current: this.current });
  import = (text) => this.apply(this.read(text).edits);
  export = (text) => exportOptions(text, { vendor: "acme", current: this.current, past: this.past });
}
