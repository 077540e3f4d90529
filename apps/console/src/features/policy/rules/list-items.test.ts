import { ruleSchema, serverNamer } from "@usher/engine";
import { describe, expect, it } from "vitest";
import { createDescriber, createSearchText, filterItems } from "./list-items.ts";

const document = ruleSchema.parse({
  id: "interns",
  when: { type: "compare", fact: "user", op: "in", value: Array.from({ length: 50 }, (_, at) => `intern${at}`) },
  then: [{ kind: "Prefer", params: { target: "lic01.example.com:27000" } }],
});
const items = [{ kind: "rule", document, meta: {} }];
const searchText = createSearchText(createDescriber("en", serverNamer(["lic01.example.com:27000"])));
const finds = (q) => filterItems(items, { q }, { searchText, now: 0 }).length === 1;

describe("searching the list", () => {
  it("finds what the sentence leaves out", () => {
    expect(["intern49", "example.com"].map(finds)).toEqual([true, true]);
  });

  it("wants every word, in any case or width", () => {
    expect(["PREFER　ＬＩＣ０１", "prefer lic02"].map(finds)).toEqual([true, false]);
  });

  it("does not match the format's own words", () => {
    expect(["compare", "router-admission"].map(finds)).toEqual([false, false]);
  });
});
