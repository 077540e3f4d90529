import { compilePolicy, rulesSchema } from "@usher/engine";
import { describe, expect, it } from "vitest";
import { inSharedMemory, seatRequestAt, tabulate } from "../request-table.ts";
import { adoptMatches, portableMatches, rowRules } from "./row-rules.ts";

const is = (fact, op, value) => ({ type: "compare", fact, op, value });
const group = (type, ...items) => ({ type, items });
const CONDITIONS = {
  a: is("user", "eq", "user7"),
  b: group("allOf", is("feature", "eq", "f1"), group("not", is("user", "matches", "user1*"))),
  c: group(
    "anyOf",
    is("user", "eq", "user3"),
    group("allOf", is("seatsRequested", "gte", 2), is("feature", "ne", "f0")),
  ),
  d: is("user", "in", ["user7", "user12"]),
};
const EXPECTED = {
  a: ({ user }) => user === "user7",
  b: ({ user, feature }) => feature === "f1" && !user.startsWith("user1"),
  c: ({ user, feature, seats }) => user === "user3" || (seats >= 2 && feature !== "f0"),
  d: ({ user }) => user === "user7" || user === "user12",
};

function compile(ids) {
  const rules = rulesSchema.parse(ids.map((id) => ({ id, when: CONDITIONS[id], then: [{ kind: "Deny" }] })));
  return compilePolicy({ rules, timeZone: "UTC" }).compiled;
}

// More than one block, and not a whole number of words.
const requests = Array.from({ length: 17_001 }, (_, at) => ({
  vendor: "v",
  feature: `f${at % 3}`,
  user: `user${at % 101}`,
  clientHost: "n",
  seats: 1 + (at % 2),
}));

function wrongRows(table, rules) {
  const rulesAt = rowRules(table, rules);
  const idsOf = (found) => found.map(({ id }) => id).join();
  return [...requests.keys()].filter(
    (row) => idsOf(rulesAt(row)) !== idsOf(rules.filter(({ id }) => EXPECTED[id](seatRequestAt(table, row)))),
  );
}

describe("a table's matches", () => {
  it("give each row its rules, in running order", () => {
    expect(wrongRows(tabulate(requests), compile(["a", "b", "c", "d"]))).toEqual([]);
  });

  it("serve another thread without a copy, under a policy that has gained and lost a rule", () => {
    const table = inSharedMemory(tabulate(requests));
    const saved = compile(["a", "b", "d"]);
    rowRules(table, saved);
    const matches = portableMatches(table, [saved[1], ...compile(["c"]), saved[2]]);
    expect([...matches.ranks]).toEqual([-1, 0, 2]);
    expect(matches.positions.buffer).toBeInstanceOf(SharedArrayBuffer);

    const [borrowed, rules] = [structuredClone(table), compile(["b", "c", "d"])];
    adoptMatches(borrowed, rules, structuredClone(matches));
    expect(wrongRows(borrowed, rules)).toEqual([]);
  });
});
