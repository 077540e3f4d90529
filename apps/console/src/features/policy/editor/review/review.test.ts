import { expect, test } from "vitest";
import { draftEdits } from "../../draft/edits.ts";
import { withCorrection } from "../model/correction.ts";
import { withAlongside } from "../model/draft-edits.ts";
import { toDocument, toDraft } from "../model/rule-draft.ts";
import { groupItems } from "../model/tree.ts";
import { allOf, compare, pool, user } from "../testing/documents.ts";
import { formErrors } from "./form-resolver.ts";
import { reviewDraft } from "./review.ts";
import { describeSite } from "./site.ts";

const site = describeSite(
  [pool("MATLAB", { host: "lic01.example.com" })],
  [{ id: "staff", values: ["ana"] }],
  ["taken", "draft"],
);
const drafted = (rule) => toDraft("rule", { id: "a", then: [{ kind: "RoundRobin" }], ...rule });
const review = (rule) => reviewDraft(drafted(rule), site, "en");

test("errors name their controls in the order of the page, and tell blanks from mistakes", () => {
  const { draft, errors } = review({
    id: "",
    priority: -1,
    when: allOf(user("ana"), compare("clientHost", "inNetwork", "10.1")),
    then: [{ kind: "Cascade", params: { servers: ["", { target: "b", maxUsagePct: 120 }] } }, { kind: "Limit" }],
  });
  expect([...errors].map(([key, { isBlank }]) => [key, isBlank])).toEqual([
    ["id", true],
    ["priority", false],
    [`${groupItems(draft.when, draft.when.root)[1]}.value`, false],
    ["actions.0.servers.0.target", true],
    ["actions.0.servers.1.maxUsagePct", false],
    ["actions.1.seats", true],
  ]);
  expect(formErrors(draft, site, "en")).toMatchObject({
    id: { type: "required" },
    actions: [{ servers: [{ target: { type: "required" } }, { maxUsagePct: { type: "validate" } }] }, { seats: {} }],
  });
});

test.each(["", "taken"])("a rule with the id “%s” is tried beside every saved rule, and not saved", (id) => {
  const { edits, errors, tried } = review({ id });
  expect([edits, [...errors.keys()], tried.edits.map((edit) => edit.id)]).toEqual([undefined, ["id"], ["draft-2"]]);
});

test("a correction changes its own row and no other", () => {
  const { draft, warnings } = review({ when: allOf(user("ana"), compare("vendor", "eq", "mlm")) });
  const [first, second] = groupItems(draft.when, draft.when.root);
  const fixed = withCorrection(draft, warnings.get(`${second}.value`).correction);
  expect(toDocument(fixed).when).toEqual(allOf(user("ana"), compare("vendor", "eq", "MLM")));
  expect(fixed.when.nodes.get(first)).toBe(draft.when.nodes.get(first));
});

test.each([
  [compare("user", "in", { list: "staf" }), /staff/],
  [compare("clientHost", "inNetwork", { list: "staff" }), /ana/],
])("a list that is missing, or does not suit, is an error at its condition", (when, message) => {
  expect([...review({ when }).errors.values()]).toEqual([{ isBlank: false, message: expect.stringMatching(message) }]);
});

test("a new list is saved with the rule for as long as the rule uses it", () => {
  const editedWith = (when) => {
    const draft = withAlongside(drafted({ when }), draftEdits("list", undefined, { id: "temps", values: ["bo"] }));
    return reviewDraft(draft, site, "en").edits.map(({ kind, id }) => `${kind} ${id}`);
  };
  expect(editedWith(compare("user", "in", { list: "temps" }))).toEqual(["rule a", "list temps"]);
  expect(editedWith(user("bo"))).toEqual(["rule a"]);
});
