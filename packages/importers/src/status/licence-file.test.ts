import { expect, it } from "vitest";
import { RLMSTAT } from "../testing/reports.ts";
import { mergeInventory, mergeWarnings } from "./merge-inventory.ts";
import { parseInventory } from "./parse-status.ts";

const read = (input, options?) => parseInventory(input, { now: Date.UTC(2027, 2, 1), ...options });
const totals = ({ pools }) =>
  pools.flatMap(({ vendor, feature, servers }) => servers.map(({ total }) => `${vendor}:${feature} ${total}`));
const RLM = "HOST rlm1 0a0b 5053\nISV acme\n";
const FLEXLM = "SERVER lic1 0a0b 27000\n";

it.each([
  [
    "replace=",
    `${RLM}LICENSE acme gui 1.0 permanent 5 issued=1-jan-2025\nLICENSE acme gui 2.0 permanent 7\n  issued=1-jan-2026 replace=GUI`,
    7,
  ],
  [
    "a bare replace",
    `${RLM}LICENSE acme gui 1.0 permanent 5\nLICENSE acme gui 2.0 permanent 7\n\nreplace issued=1-jan-2026`,
    7,
  ],
  ["start=", `${RLM}LICENSE acme gui 1.0 permanent 5\nLICENSE acme gui 1.0 permanent 7\n start=1-jan-2028`, 5],
  [
    "a signature",
    `${RLM}LICENSE acme gui 1.0 permanent 5\n sig="1\n2"\nLICENSE acme gui 1.0 permanent 5\n sig="1\n3"`,
    10,
  ],
  ["the count", `${FLEXLM}INCREMENT gui acme 1.0 permanent\n4 SIGN=AB`, 4],
  [
    "SUPERSEDE",
    `${FLEXLM}INCREMENT gui acme 1 permanent 5\nINCREMENT gui acme 2 permanent 7\n\tSUPERSEDE\n\tISSUED=1-jan-2026`,
    7,
  ],
])("reads %s on a licence's next line", (_, text, seats) => {
  const inventory = read(text);
  expect(totals(inventory)).toEqual([`acme:gui ${seats}`]);
  expect(inventory.warnings.filter(({ code }) => code === "LineNotUnderstood")).toEqual([]);
});

it("makes one pool of an RLM product in any case, in a file, a report and the inventory", () => {
  const licences = read(`${RLM}LICENSE demo write 1.0 permanent 5\nLICENSE DEMO Write 1.0 permanent 3`);
  expect(totals(licences)).toEqual(["demo:write 8"]);
  expect(totals(read(RLMSTAT.replace("cfd-post", "CFD")))).toEqual(["flow:cfd 13"]);
  expect(totals(mergeInventory([{ vendor: "Demo", feature: "WRITE", servers: [] }], licences))).toEqual([
    "Demo:WRITE 8",
  ]);
});

it("asks whether an add-on file adds to a server's seats or replaces them", () => {
  const { pools } = mergeInventory(
    [],
    read(`${FLEXLM}INCREMENT a acme 1 1-jan-2029 3\nINCREMENT b acme 1 permanent 2`),
  );
  const merge = (licenceUse?) =>
    mergeInventory(pools, read(`${FLEXLM}INCREMENT a acme 1 1-jan-2029 1`), { licenceUse });
  expect(merge().pools).toEqual(pools);
  expect(mergeWarnings(merge().changes)[0].code).toBe("AddOrReplace");
  expect(merge("add").changes).toMatchObject([{ after: { total: 4, expiries: [{ date: "2029-01-01", seats: 4 }] } }]);
  expect(totals(merge("replace"))).toEqual(["acme:a 1", "acme:b 2"]);
  expect(pools[0].servers[0].expiries).toEqual([{ date: "2029-01-01", seats: 3 }]);
});

it("takes two this_host files for one server only where their host ids agree", () => {
  const server = { host: "lic1", port: 27000 };
  const file = (name, hostId, answers?) => ({
    name,
    text: `SERVER this_host ${hostId}\nINCREMENT a acme 1 permanent 3 SIGN=${name}`,
    answers,
  });
  expect(totals(read([file("x", "0a"), file("y", "0A")], { server }))).toEqual(["acme:a 6"]);
  expect(() => read([file("x", "0a"), file("y", "0b")], { server })).toThrow(/x, y. Give an address for each/);
  const answered = [file("x", "0a"), file("y", "0b", { server: { host: "lic2", port: 1 } })];
  expect(totals(read(answered, { server }))).toEqual(["acme:a 3", "acme:a 3"]);
});

it("names the cause where a licence file has no server, or no seats", () => {
  expect(read("INCREMENT a acme 1 permanent 3").warnings[0].message).toMatch(/no SERVER or HOST line/);
  expect(() => read(`${FLEXLM}USE_SERVER`)).toThrow(/a client's licence file/);
});
