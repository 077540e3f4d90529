import { expect, test } from "vitest";
import { corrected, knownNames, slipsIn } from "./index.ts";

const server = { id: "lic01.example.com:27000", host: "lic01.example.com", port: 27000 };
const known = knownNames([{ vendor: "MLM", feature: "MATLAB", servers: [server] }]);
const compare = (fact, op, value?) => ({ type: "compare", fact, op, value });
const rule = (fields) => ({ id: "", when: { type: "allOf", items: [] }, then: [], ...fields });
const keepOff = (target) => [{ kind: "KeepOff", params: { target } }];

function afterCorrection(fields) {
  const fixed = corrected(rule(fields), slipsIn(rule(fields), known)[0].correction);
  expect(slipsIn(fixed, known)).toEqual([]);
  return fixed;
}

test.each([
  [compare("vendor", "eq", "mlm"), compare("vendor", "eq", "MLM")],
  [compare("feature", "in", ["MATLB"]), compare("feature", "in", ["MATLAB"])],
  [compare("feature", "eq", "MAT*"), compare("feature", "matches", "MAT*")],
  [compare("serverId", "eq", "27000@lic01.example.com"), compare("serverId", "eq", server.id)],
  [compare("user", "eq", "ana "), compare("user", "eq", "ana")],
  [compare("user", "in", ["ana", "ana\u3000"]), compare("user", "in", ["ana"])],
  [compare("user", "eq", "ana, bo、cy"), compare("user", "in", ["ana", "bo", "cy"])],
])("$fact $op $value is a slip, which its correction clears", (written, meant) => {
  expect(afterCorrection({ when: written }).when).toEqual(meant);
});

test("spaces around a network are no slip, since they change nothing", () => {
  expect(slipsIn(rule({ when: compare("clientHost", "inNetwork", " 10.0.0.0/8 ") }), known)).toEqual([]);
});

test("a short server name is offered in full, and the case of a host is no matter", () => {
  expect(afterCorrection({ then: keepOff("lic01") }).then).toEqual(keepOff("lic01.example.com"));
  expect(slipsIn(rule({ then: keepOff("LIC01.example.com") }), known)).toEqual([]);
});

test("a Deny on a server condition is offered as KeepOff of the server that matched", () => {
  const fields = { when: compare("serverSaturationPct", "gte", 95), then: [{ kind: "Deny", params: {} }] };
  expect(afterCorrection(fields).then).toEqual(keepOff("@candidate"));
});

test("an unknown name in a named list is reported at the condition that uses the list", () => {
  const lists = [{ id: "tools", values: ["MATLAB", "matlab"] }];
  expect(slipsIn(rule({ when: compare("feature", "in", { list: "tools" }) }), { ...known, lists })).toEqual([
    { code: "UnknownName", path: "when.value", message: expect.stringContaining("“matlab”. It is in the list tools.") },
  ]);
});

test("blanks are no slips, and no name is unknown while the inventory is empty", () => {
  expect(slipsIn(rule({ when: compare("feature", "eq"), then: keepOff("") }), known)).toEqual([]);
  expect(slipsIn(rule({ when: compare("feature", "eq", "x"), then: keepOff("y") }), knownNames([]))).toEqual([]);
});
