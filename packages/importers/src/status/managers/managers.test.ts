import { expect, it } from "vitest";
import { read as readHistory } from "../../testing/histories.ts";
import { DSLS_REPORT, LMX_REPORT, LSDYNA_REPORT } from "../../testing/other-managers.ts";
import { parseInventory } from "../parse-status.ts";
import { licenceVariable } from "./licence-variable.ts";

const read = (text: string) => parseInventory(text, { server: { host: "given", port: 1 } });
const counts = ({ pools }) => pools.map(({ feature, servers: [s] }) => `${feature} ${s.consumed}/${s.total}`);
const holders = ({ checkouts }) =>
  checkouts.map(({ feature, user, host, seats }) => `${feature} ${user}@${host} ${seats}`);
const codes = ({ warnings }) => warnings.map(({ code }) => code);

it("adds up an LM-X feature's keys, and makes no pool of one without a bound", () => {
  const report = read(LMX_REPORT);
  const server = { host: "lic9", port: 6200, manager: "lmx", expiries: [{ date: "2028-01-31", seats: 100 }] };
  expect(report.pools).toMatchObject([{ vendor: "ACME", servers: [server] }]);
  expect([counts(report), holders(report)]).toEqual([["Mesher 15/120"], ["Mesher ana@pc7 15"]]);
  expect(codes(report)).toEqual(["Uncounted", "Untried"]);
});

it("counts a DSLS licence once, however many holders repeat it", () => {
  const report = read(DSLS_REPORT);
  expect(report.pools[0]).toMatchObject({ vendor: "Acme", servers: [{ host: "given", manager: "dsls" }] });
  expect(counts(report)).toEqual(["QAX 17/60", "QAE 0/2"]);
  expect(holders(report)).toEqual(["QAX ana@n07 12", "QAX bo@n08 5"]);
  expect(codes(report)).toEqual(["Untried"]);
});

it("counts it once where the holders are not named", () => {
  expect(counts(read(DSLS_REPORT.replace(/,(ana|bo),/g, ",,")))[0]).toBe("QAX 17/60");
});

it("makes LS-DYNA's programs draw on their group", () => {
  const report = read(LSDYNA_REPORT);
  const draws = [{ feature: "LICENSE_GROUP", seats: 1 }];
  expect(report.pools.map((pool) => pool.draws)).toEqual([draws, draws, undefined]);
  expect(counts(report)).toEqual(["MPPDYNA 40/100", "LS-DYNA 8/100", "LICENSE_GROUP 48/100"]);
  expect(holders(report).slice(2)).toEqual(["LICENSE_GROUP ana@n07.example.com 40", "LICENSE_GROUP bo@pc2 8"]);
});

it("takes no seat for free where an LS-DYNA report stops before its group", () => {
  expect(counts(read(LSDYNA_REPORT.replace(/.*LICENSE GROUP.*/, "")))).toEqual(["MPPDYNA 48/100", "LS-DYNA 48/100"]);
});

it("reads the reports of several managers in one text", () => {
  expect(read(DSLS_REPORT + LMX_REPORT + LSDYNA_REPORT).pools).toHaveLength(6);
});

it.each([
  ["LM-X End-user Utility v5.1\nThere are no license server(s) available.", /no license server/],
  ["License Administration Tool Version 6\nadmin >Cannot connect to lic9:4084\nadmin >", /Cannot connect/],
  ["Using default server 31010@lic9\n*** ERROR failed to open server lic9", /failed to open/],
])("says why a server is down: %s", (text, problem) => {
  expect(read(text).servers).toMatchObject([{ problem: expect.stringMatching(problem) }]);
});

it.each([
  ["Mesher", LMX_REPORT.replace("15 of 100", "15 von 100")],
  ["QAX", DSLS_REPORT.replace(",100,10,0,", ",100,1")],
  ["MPPDYNA", LSDYNA_REPORT.replace("GROUP    48", "GROUP    ??")],
])("makes %s unhealthy where one of its counts is damaged", (feature, text) => {
  expect(read(text).pools[0]).toMatchObject({ feature, servers: [{ healthy: false }] });
});

it("names a variable only where the manager has one", () => {
  const names = [undefined, "rlm", "lmx", "dsls", "lsdyna", "other"].map((id) => licenceVariable(id, "a-b"));
  expect(names).toEqual(["A_B_LICENSE_FILE", "a_b_LICENSE", "A_B_LICENSE_PATH", undefined, undefined, undefined]);
});

it.each([
  ["LM-X", LMX_REPORT],
  ["DSLS", DSLS_REPORT],
  ["LS-DYNA", LSDYNA_REPORT],
])("says why saved %s reports make no history, and counts just one of them", (name, report) => {
  const saved = `Mon Mar  1 09:00:00 UTC 2027\n${report}Mon Mar  1 09:05:00 UTC 2027\n${report}`;
  const cause = `${name} reports do not say when they were made`;
  expect(() => readHistory(saved)).toThrow(cause);
  const [once, twice] = [report, saved].map((text) => parseInventory(text));
  expect(twice.pools).toEqual(once.pools);
  expect([once, twice].map(({ warnings }) => warnings.some(({ message }) => message.includes(cause)))).toEqual([
    false,
    true,
  ]);
});

const expiriesOf = ({ pools }) => pools[0].servers[0].expiries.map(({ date }) => date);

it.each(["2028/06/30", "30.06.2028", "6/30/2028", "30/06/2028", "30 Jun 2028"])(
  "reads the DSLS date that a spreadsheet saved as %s",
  (date) => expect(expiriesOf(read(DSLS_REPORT.replaceAll("2028-01-01", date)))).toEqual(["2028-06-30", "2029-01-01"]),
);

it("guesses no DSLS date that can be read in two ways, and keeps the counts", () => {
  const report = read(DSLS_REPORT.replaceAll("2028-01-01", "01/02/2028"));
  expect([expiriesOf(report), counts(report)]).toEqual([["2029-01-01"], counts(read(DSLS_REPORT))]);
  expect(report.warnings.filter(({ message }) => message.includes("“01/02/2028 00:59:00”"))).toHaveLength(1);
});

it("names a DSLS table that was saved with tabs, and does not take it for jobs", () => {
  const text = DSLS_REPORT.slice(DSLS_REPORT.indexOf("Editor,")).replaceAll(",", "\t");
  for (const reader of [read, readHistory])
    expect(() => reader(text)).toThrow("DSLS report whose header or separators");
});
