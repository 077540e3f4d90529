import { expect, it } from "vitest";
import { read, SACCT } from "../testing/histories.ts";
import { section, users } from "../testing/reports.ts";
import { addDesktopGroups } from "./desktop-groups.ts";

const address = { host: "lic1", port: 27000 };
const product = (feature: string) => ({
  vendor: "acme",
  feature,
  servers: [address],
  draws: [{ feature: "units", seats: 10 }],
});
const pools = [
  { vendor: "acme", feature: "units", servers: [{ ...address, total: 50 }] },
  product("solver"),
  product("mesher"),
];

const SEATS = { solver: 2, mesher: 2, units: 20 };
const lines = (time: string, kind: string, features: string[], who = "ana@n01") =>
  features.map((name) => ` ${time}:00 (acme) ${kind}: "${name}" ${who} (${SEATS[name]} licenses)\n`).join("");
const held = (features: string[], who?: string) =>
  lines("9:05", "OUT", features, who) + lines("9:35", "IN", features, who);
const log = (text: string) =>
  ` 8:00:00 (lmgrd) TIMESTAMP 3/1/2027\n${text
    .split(/(?<=\n)/)
    .sort()
    .join("")}`;
const rows = ({ requests }) =>
  requests
    .map(
      (each) =>
        `${each.user} ${each.seats} ${each.feature} ${Math.round(each.durationMs / 60_000)}${each.outside ? " outside" : ""}`,
    )
    .sort();

it.each([[["solver"]], [["units", "solver"]]])("counts the drawn seats once where a log shows %s", (shown) => {
  expect(rows(read(log(held(shown)), { pools }))).toEqual(["ana 2 solver 30"]);
  expect(rows(read(log(held(shown)), { pools, source: "desktops" }))).toEqual([
    "ana 2 solver 30 outside",
    "ana 20 units 30 outside",
  ]);
});

it.each([[["solver"]], [["units"]], [["units", "solver"]]])("takes %s in a log for the job's own", (shown) => {
  const files = [SACCT, log(held(shown) + held(["solver"], "bo@pc2"))].map((text, name) => ({ name: `${name}`, text }));
  expect(rows(read(files, { pools }))).toEqual(["ana 2 solver 30", "bo 2 solver 30 outside", "bo 20 units 30 outside"]);
});

it("adds nothing for a component that shares the seat which the log shows", () => {
  const text = log(held(["units", "solver"]) + lines("9:10", "OUT", ["mesher"]) + lines("9:20", "IN", ["mesher"]));
  expect(rows(read(text, { pools, source: "desktops" })).filter((row) => row.includes("units"))).toHaveLength(1);
});

it("gives an added checkout the duration that is estimated for its product", () => {
  const text = log(
    held(["solver"]) +
      lines("9:36", "OUT", ["solver"], "bo@pc") +
      lines("9:00", "OUT", ["units"], "cy@pc") +
      lines("9:01", "IN", ["units"], "cy@pc"),
  );
  expect(rows(read(text, { pools, source: "desktops" }))).toContain("bo 20 units 30 outside");
});

it.each([
  ["only the product", ""],
  ["its count", users("units", 50, 20)],
  ["both", `${users("units", 50, 20)} ana pc pc (v1) (lic1/27000 2), start Mon 3/1 9:00, 20 licenses\n`],
])("counts them once where saved reports show %s", (_, units) => {
  const solver =
    "Users of solver: (Uncounted, node-locked)\n ana pc pc (v1) (lic1/27000 1), start Mon 3/1 9:00, 2 licenses\n";
  const report = (time) =>
    `Flexible License Manager status on Mon 3/1/2027 ${time}\n${section("27000@lic1", solver + units)}`;
  expect(rows(read(report("09:00") + report("09:10"), { pools }))).toEqual([
    "ana 2 solver 10 outside",
    "ana 20 units 10 outside",
  ]);
});

it("names the suites that a log announces and the inventory does not tie", () => {
  const text = log(` 8:00:01 (acme) units (consisting of:\tsolver mesher)\n${held(["solver"])}`);
  const said = (options) => read(text, options).warnings.filter(({ code }) => code === "Draws");
  expect([said({}), said({ pools })]).toMatchObject([[{ message: expect.stringContaining("acme:units") }], []]);
});

it("claims all of the use only for the pools that the logs beside jobs mention", () => {
  const files = [SACCT, log(held(["mesher"]))].map((text, name) => ({ name: `${name}`, text }));
  expect(read(files, { pools }).coverage.onlyIn?.map(({ feature }) => feature)).toEqual(["mesher", "units"]);
  expect(read(log(held(["mesher"])), { pools }).coverage.onlyIn).toBeUndefined();
});

it("gives desktops the groups that are known of their users", async () => {
  const history = read(log(held(["solver"]) + held(["solver"], "bo@pc2")), { source: "desktops" });
  await addDesktopGroups(history, async () => new Map([["bo", ["eng"]]]), "en");
  expect(history.requests.map(({ groups }) => groups)).toEqual([undefined, ["eng"]]);
  expect([history.missingFacts, history.warnings]).toEqual([[], []]);
});
