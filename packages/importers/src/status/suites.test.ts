import { poolsSchema } from "@usher/engine";
import { expect, it } from "vitest";
import { SUITE_FILE, TOKEN_FILE } from "../testing/other-managers.ts";
import { mergeInventory } from "./merge-inventory.ts";
import { parseInventory } from "./parse-status.ts";

const merged = (text: string, current = []) => mergeInventory(current, parseInventory(text));
const summary = ({ pools }) =>
  poolsSchema
    .parse(pools)
    .map(({ feature, servers, draws = [] }) => [
      feature,
      servers[0].total,
      ...draws.map((draw) => `${draw.seats} ${draw.feature}`),
    ]);
const codes = (text: string) => parseInventory(text).warnings.map(({ code }) => code);

it("makes a suite's components draw on it, and those of a plain package not", () => {
  expect(summary(merged(SUITE_FILE))).toEqual([
    ["cad", 5],
    ["cad26", 5, "1 cad"],
    ["cad27", 5, "1 cad"],
  ]);
  expect(summary(merged(SUITE_FILE.replace("OPTIONS=SUITE", "")))).toEqual([
    ["cad26", 5],
    ["cad27", 5],
  ]);
});

it("makes a token product a pool with no count of its own", () => {
  expect(summary(merged(TOKEN_FILE))).toEqual([
    ["Units", 20],
    ["solver", undefined, "10 Units"],
  ]);
  expect(codes(TOKEN_FILE)).toEqual([]);
});

it("follows a token that is defined by another", () => {
  const text = `${TOKEN_FILE}LICENSE acme big 1.0 permanent token token="<solver 2.0 2><units 1.0 1>"`;
  expect(summary(merged(text)).at(-1)).toEqual(["big", undefined, "21 Units"]);
});

it("does not tie a component that also has seats of its own, and says so", () => {
  const text = `${SUITE_FILE}INCREMENT cad27 acme 1.0 permanent 2 SIGN=0`;
  expect([summary(merged(text))[1], codes(text)]).toEqual([["cad27", 7], ["Draws"]]);
});

it("leaves out a product whose tokens are neither in the file nor in the inventory", () => {
  const [product, units] = [
    TOKEN_FILE.replace(/LICENSE acme units.*/, ""),
    TOKEN_FILE.replace(/LICENSE acme solver.*\n.*/, ""),
  ];
  expect([merged(product).pools, codes(product)]).toEqual([[], ["Draws"]]);
  expect(summary(merged(product, merged(units).pools))).toEqual([
    ["units", 20],
    ["solver", undefined, "10 units"],
  ]);
});

it("keeps a product's draws and its lack of a count through a status report", () => {
  const pool = (name, count) => `${name} v1.0\ncount: ${count}, # reservations: 0, inuse: 0\n`;
  for (const shown of ["", pool("solver", 0)]) {
    const report = `acme license pool status on rlm1 (port 5053)\n${pool("units", 30)}${shown}`;
    const result = merged(report, merged(TOKEN_FILE).pools);
    expect(summary(result)).toEqual([
      ["Units", 30],
      ["solver", undefined, "10 Units"],
    ]);
    expect(result.changes.map(({ kind }) => kind)).not.toContain("missing");
  }
});

it("ties a component of two suites to neither, since the server chooses, and says what to do", () => {
  const text = `${SUITE_FILE}PACKAGE all acme 1.0 COMPONENTS="cad27 cam" OPTIONS=SUITE\nINCREMENT all acme 1.0 permanent 2 SIGN=0`;
  expect(summary(merged(text))).toContainEqual(["cad27", 7]);
  expect(summary(merged(text))).toContainEqual(["cam", 2, "1 all"]);
  expect(parseInventory(text).warnings).toMatchObject([
    { message: expect.stringMatching(/^cad27 .*make its pool draw/) },
  ]);
});
