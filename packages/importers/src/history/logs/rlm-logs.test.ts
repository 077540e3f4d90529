import { expect, it } from "vitest";
import { RLM_DEBUG_LOG, RLM_REPORT_LOG, read, reportLog, timeline } from "../../testing/histories.ts";

const ANA_THEN_BO = [
  { atMs: 0, vendor: "flow", feature: "cfd", user: "ana", clientHost: "n01", seats: 4, durationMs: 1_800_000 },
  { atMs: 600_000, user: "bo", seats: 1, recordedWaitMs: 1_260_000, durationMs: 600_000 },
];
const out = (user, handle, at, shares = handle) =>
  `OUT cfd 2.0 1 ${user} n01 "" 1 1 0 ${handle} ${shares} 77 "" "" "" ${at}`;
const back = (handle, at) => `IN 1 cfd 2.0 x n01 "" 1 0 0 ${handle} ${at}`;
const report = (...lines) => reportLog("03/01/2027 08:00", lines.join("\n"));

it.each([
  ["debug", RLM_DEBUG_LOG],
  ["report", RLM_REPORT_LOG],
  ["pasted", RLM_REPORT_LOG.replaceAll(" ", "\u00a0")],
])("reads checkouts, waits and refusals from a %s log", (_, text) => {
  const history = read(text, { startDate: "2027-03-01" });
  expect(history).toMatchObject({ start: "2027-03-01T09:00:00.000Z", requests: ANA_THEN_BO, source: { denied: 1 } });
  expect(history.warnings.map(({ code }) => code)).toEqual(["NotAllowed", "MissingFacts"]);
});

it("counts a checkout once where both of a server's logs have it", () => {
  const files = [RLM_DEBUG_LOG, RLM_REPORT_LOG].map((text, name) => ({ name: `${name}`, text }));
  expect(read(files).requests).toMatchObject([{ ...ANA_THEN_BO[0], project: "chip" }, ANA_THEN_BO[1]]);
});

it("puts a debug log in the latest year that is past, over a new year too, and says so", () => {
  const history = read("12/31 23:00 (flow) OUT: cfd v1 by ana@n01\n01/01 01:00 (flow) IN: cfd v1 by ana@n01");
  expect(timeline(history)).toEqual(["ana 2026-12-31T23:00 120"]);
  expect(history.warnings[0]).toMatchObject({
    code: "AssumedStartDate",
    message: expect.stringContaining("2026-12-31"),
  });
  expect(read("05/01 09:00 (flow) OUT: cfd v1 by ana@n01\n07/01 09:00 (flow) IN: cfd v1 by ana@n01").start).toMatch(
    "2026-05-01",
  );
});

it("dates a January event that comes before the first January stamp", () => {
  const text = reportLog(
    "12/31/2027 22:00",
    `${out("ana", 1, "12/31 23:00:00")}\n${back(1, "01/01 00:05:00")}\n01/01/2028 00:10`,
  );
  expect(timeline(read(text))).toEqual(["ana 2027-12-31T23:00 65"]);
});

it("reads the small and the detailed format", () => {
  const small = reportLog(
    "03/01/2027 08:00",
    'QUE cfd 2.0 ana n01 "" 2 a 23:00\nOUT cfd 2.0 ana n01 "" 2 a a 23:30\nIN 1 2 a 00:30',
    1,
  );
  expect(read(small).requests).toMatchObject([{ seats: 2, recordedWaitMs: 1_800_000, durationMs: 3_600_000 }]);
  const detailed = report(
    `${out("ana", 1, "03/01 09:00:00.1234")} "x64_l1 5.4" "cfd" 0 0 10.0.0.7`,
    back(1, "03/01 09:01:00.0000"),
  );
  expect(read(detailed).requests).toMatchObject([{ clientAddress: "10.0.0.7", durationMs: 60_000 }]);
});

it("pairs by handle, which a restart reuses, and counts a shared seat once", () => {
  const crossed = [out("ana", 1, "03/01 09:00:00"), out("ana", 2, "03/01 09:10:00"), back(2, "03/01 09:15:00")];
  const restart = ["SHUTDOWN root rlm1 03/01 10:00:00", "START rlm1 03/01/2027 11:00"];
  const shared = [
    out("bo", 1, "03/01 11:00:00"),
    out("bo", 2, "03/01 11:10:00", 1),
    back(1, "03/01 11:20:00"),
    back(2, "03/01 11:30:00"),
  ];
  expect(timeline(read(report(...crossed, ...restart, ...shared)))).toEqual([
    "ana 2027-03-01T09:00 60",
    "ana 2027-03-01T09:10 5",
    "bo 2027-03-01T11:00 30",
  ]);
});

it("has a client that leaves the queue give up, and takes an attempt that is not the last for no demand", () => {
  const lines = [
    'QUE cfd 2.0 bo n02 "" 1 b "" "" "" 03/01 09:00:00',
    'DEQUE 6 cfd 2.0 bo n02 "" 1 b 03/01 09:20:00',
    'DENY cfd 2.0 cy n03 "" 1 -22 0 03/01 09:30',
  ];
  expect(read(report(...lines)).requests).toMatchObject([{ user: "bo", giveUpMs: 1_200_000 }]);
});

it("follows a seat from one report log into the next, and takes it from INUSE where the first is missing", () => {
  const held = 'INUSE cfd 2.0 1 ana n01 "" 1 1 77 03/02 00:00:00';
  const first = { name: "a", text: report(out("ana", 1, "03/01 23:00:00"), held, "END 03/02/2027 00:00") };
  const second = { name: "b", text: reportLog("03/02/2027 00:00", `${held}\n${back(1, "03/02 02:00:00")}`) };
  expect(timeline(read([second, first]))).toEqual(["ana 2027-03-01T23:00 180"]);
  expect(timeline(read([second]))).toEqual(["ana 2027-03-02T00:00 120"]);
});

it("takes the log's own offset where the zone contradicts it", () => {
  const text = report("TIMEZONE 300 1 # EST", out("ana", 1, "07/01 09:00:00"));
  expect(read(text, { timeZone: "America/New_York" }).start).toMatch("07-01T13:00");
  expect(read(text)).toMatchObject({ start: "2027-07-01T14:00:00.000Z", warnings: [{ code: "OwnTimeZone" }, {}, {}] });
});

it("takes a debug log's year from the report log beside it", () => {
  const files = [RLM_DEBUG_LOG, RLM_REPORT_LOG].map((text, name) => ({ name: `${name}`, text }));
  const history = read(files, { now: Date.UTC(2030, 5, 1) });
  expect(history).toMatchObject({ start: "2027-03-01T09:00:00.000Z", requests: [{ user: "ana" }, { user: "bo" }] });
});

it("knows the AUTH line, and a product in any case", () => {
  const text = `${RLM_REPORT_LOG.replace("OUT cfd 2.0 1 bo", "OUT CFD 2.0 1 bo")}AUTH: 1 60Q04`;
  expect(read(text).source).toMatchObject({ linesNotUnderstood: 0, pools: [{ feature: "cfd" }] });
});

it.each([
  RLM_REPORT_LOG.replace("1 -10 1", "1 -14 1"),
  RLM_DEBUG_LOG.replace(/License server does not.*/, "Request would go over specified MAX"),
])("takes a denial by a MAX line for demand", (text) => {
  const { requests, warnings } = read(text, { startDate: "2027-03-01" });
  expect([requests[2], warnings[0]]).toMatchObject([{ user: "cy", giveUpMs: 0 }, { code: "OverMax" }]);
});
