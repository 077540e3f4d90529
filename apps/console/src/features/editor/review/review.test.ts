import { expect, test } from "vitest";
import { runCommand } from "../model/commands.ts";
import { toDocument, toDraft } from "../model/rule-draft.ts";
import { groupItems } from "../model/tree.ts";
import { allOf, compare, pool, user } from "../testing/documents.ts";
import { reviewDraft } from "./review.ts";
import { describeSite } from "./site.ts";

const inventory = describeSite([pool("MATLAB", { host: "lic01.example.com" })]);
const review = (rule) =>
  reviewDraft(toDraft("rule", { id: "a", then: [{ kind: "RoundRobin" }], ...rule }), inventory, "en");

function fixed(rule) {
  const { draft, warnings } = review(rule);
  expect(warnings.size).toBe(1);
  return toDocument(runCommand(draft, [...warnings.values()][0].fix).draft);
}

test("errors name their controls in the order of the page, and tell blanks from mistakes", () => {
  const { draft, errors } = review({
    id: "",
    priority: -1,
    when: allOf(user("ana"), compare("clientHost", "inNetwork", "10.1")),
    then: [{ kind: "Cascade", params: { servers: ["", { target: "b", maxUsagePct: 120 }] } }],
  });
  const [first, second] = draft.actions[0].servers;
  expect([...errors].map(([key, { isBlank }]) => [key, isBlank])).toEqual([
    ["id", true],
    ["priority", false],
    [`${groupItems(draft.when, draft.when.root)[1]}.value`, false],
    [`${first.id}.target`, true],
    [`${second.id}.maxUsagePct`, false],
  ]);
});

test("a rule can be tried before it is named, but not saved", () => {
  const { saveable, triable } = review({ id: "" });
  expect([saveable, triable.id]).toEqual([undefined, "draft"]);
});

test.each([
  [compare("vendor", "eq", "mlm"), compare("vendor", "eq", "MLM")],
  [compare("feature", "in", ["MATLAB", "MATLB"]), compare("feature", "in", ["MATLAB"])],
  [compare("serverId", "eq", "27000@lic01.example.com"), compare("serverId", "eq", "lic01.example.com:27000")],
  [user("ana "), user("ana")],
  [user("a*"), compare("user", "matches", "a*")],
  [user("ana, bo"), compare("user", "in", ["ana", "bo"])],
])("$fact $op $value is warned of, with a fix", (written, meant) => {
  expect(fixed({ when: written }).when).toEqual(meant);
});

test("a short server name is offered in full, and the case of a host is no matter", () => {
  const keepOff = (target) => ({ then: [{ kind: "KeepOff", params: { target } }] });
  expect(fixed(keepOff("lic01")).then).toEqual(keepOff("lic01.example.com:27000").then);
  expect(review(keepOff("LIC01.example.com")).warnings.size).toBe(0);
});

test("a Deny on a server condition is offered as KeepOff of the server that matched", () => {
  const { then } = fixed({ when: compare("serverSaturationPct", "gte", 95), then: [{ kind: "Deny" }] });
  expect(then).toEqual([{ kind: "KeepOff", params: { target: "@candidate" } }]);
});

test("no name is called unknown while the inventory is empty", () => {
  const draft = toDraft("rule", {
    when: compare("feature", "eq", "x"),
    then: [{ kind: "SendTo", params: { target: "y" } }],
  });
  expect(reviewDraft(draft, describeSite([]), "en").warnings.size).toBe(0);
});
