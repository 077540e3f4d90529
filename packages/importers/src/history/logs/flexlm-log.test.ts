import { expect, it } from "vitest";
import { DEBUG_LOG, read, timeline } from "../../testing/histories.ts";

const log = (...lines) => lines.map((line) => line.replace(/^(\s?[\d:]+) (?!\()/, "$1 (acme) ")).join("\n");
const DENIED = 'DENIED: "solver" bo@n02  (Licensed number of users already reached. (-4,342))';

it("pairs OUT with IN, and gives a denial the feature's median duration", () => {
  expect(read(DEBUG_LOG)).toMatchObject({
    start: "2027-03-01T09:00:00.000Z",
    startEmpty: true,
    requests: [
      { atMs: 0, vendor: "acme", feature: "solver", user: "ana", clientHost: "n01", seats: 2, durationMs: 1_800_000 },
      { atMs: 600_000, user: "bo", seats: 1, durationMs: 1_800_000 },
    ],
    estimatedDurations: 1,
    missingFacts: ["userGroups", "queue", "project"],
    source: { format: "debug-log", denied: 1 },
  });
});

it("reads a log with a byte-order mark, padded hours, other kinds of line and days that turn without a TIMESTAMP", () => {
  const history = read(
    `\uFEFF${log(
      '23:00:00 OUT: "solver" ana@n01  (8 licenses) ',
      '23:10:00 SERVER-OUT: "solver" hal@n08',
      '23:20:00 UNSUPPORTED: "mesher" (PORT_AT_HOST_PLUS   ) hal@n08  (No such feature. (-18,327))',
      ' 1:00:00 IN: "solver" ana@n01  (8 licenses) ',
      " 6:00:00 (lmgrd) TIMESTAMP 1/1/2028",
      '22:00:00 OUT: "solver" bo@n02',
      ' 9:00:00 IN: "solver" bo@n02  (INACTIVE)',
    ).replaceAll("\n", "\r\n")}`,
  );
  expect(timeline(history)).toEqual(["ana 2027-12-31T23:00 120", "bo 2028-01-01T22:00 660"]);
  expect(history.requests[0].seats).toBe(8);
  expect(history.warnings.map(({ code }) => code)).toEqual(["Unsupported", "MissingFacts"]);
});

it("makes one demand of a client's repeated denials, and another after a long pause", () => {
  const lines = ["9:00:00", "9:01:00", "9:20:00", "9:45:00", "15:00:00"].map((time) => `${time} ${DENIED}`);
  const history = read(log("8:00:00 TIMESTAMP 3/1/2027", ...lines, '15:01:00 QUEUED: "solver" cy@n03'));
  expect(timeline(history)).toEqual(["bo 2027-03-01T09:00 60", "bo 2027-03-01T15:00 60", "cy 2027-03-01T15:01 60"]);
});

it("does not count a denial that the same attempt overcame", () => {
  const history = read(log("8:00:00 TIMESTAMP 3/1/2027", `9:00:00 ${DENIED}`, '9:00:00 OUT: "solver" bo@n02'));
  expect(history.source).toMatchObject({ requests: 1, denied: 0 });
});

it("matches check-ins by size, splits a partial one, and counts those without a checkout", () => {
  const history = read(
    log(
      "8:00:00 TIMESTAMP 3/1/2027",
      '8:30:00 IN: "solver" bo@n02',
      '9:00:00 OUT: "solver" ana@n01 [41] (8 licenses)',
      '9:01:00 OUT: "solver" ana@n01 [42] (2 licenses)',
      '9:11:00 IN: "solver" ana@n01 [42] (2 licenses)',
      '9:20:00 IN: "solver" ana@n01 [41] (3 licenses)',
      '9:30:00 IN: "solver" ana@n01 [41] (5 licenses)',
    ),
  );
  expect(history.requests.map(({ seats, durationMs }) => `${seats} for ${durationMs / 60_000}`)).toEqual([
    "5 for 30",
    "3 for 20",
    "2 for 10",
  ]);
  expect(history.warnings[0].code).toBe("UnmatchedCheckins");
});

it("lets no checkout outlive its daemon", () => {
  const history = read(
    log(
      "8:00:00 TIMESTAMP 3/1/2027",
      '9:00:00 OUT: "solver" ana@n01',
      "9:05:00 (lmgrd) REStarted acme (internet tcp_port 4000 pid 7)",
      '9:06:00 OUT: "solver" ana@n01',
      '10:06:00 IN: "solver" ana@n01',
      '11:00:00 OUT: "solver" bo@n02',
      "13:00:00 EXITING DUE TO SIGNAL 46 Exit reason 2",
    ),
  );
  expect(timeline(history)).toEqual(["ana 2027-03-01T09:00 5", "ana 2027-03-01T09:06 60", "bo 2027-03-01T11:00 120"]);
});

it("measures real time across both changes of daylight saving", () => {
  const across = (date, out, back) =>
    log(`0:30:00 TIMESTAMP ${date}`, `${out} OUT: "solver" ana@n01`, `${back} IN: "solver" ana@n01`);
  const berlin = { timeZone: "Europe/Berlin" };
  expect(timeline(read(across("3/28/2027", "1:50:00", "3:10:00"), berlin))).toEqual(["ana 2027-03-28T00:50 20"]);
  const autumn = across("10/31/2027", "2:50:00", "2:10:00");
  expect(timeline(read(autumn, berlin))).toEqual(["ana 2027-10-31T00:50 20"]);
  expect(read(autumn).warnings[0]).toMatchObject({ code: "ClockWentBack", line: 3 });
});

it("does not start a new day for a line that is a second late", () => {
  const text = log("9:00:01 (lmgrd) TIMESTAMP 3/1/2027", '9:00:00 OUT: "solver" ana@n01');
  expect(read(text).start).toBe("2027-03-01T09:00:01.000Z");
});

it("takes the date from the start-up lines, and asks for it where there is none", () => {
  const out = '9:00:00 (acme) OUT: "solver" ana@n01';
  expect(read(`8:00:00 (lmgrd) FlexNet Licensing (v11.19) started on lic1 (linux) (3/2/2027)\n${out}`).start).toMatch(
    "2027-03-02",
  );
  expect(read(out, { startDate: "2027-03-05" }).start).toBe("2027-03-05T09:00:00.000Z");
});

it("begins a log without dates today, in its own zone, and says so", () => {
  const { start, warnings } = read('9:00:00 (acme) OUT: "solver" ana@n01', { timeZone: "America/New_York" });
  expect(start).toBe("2027-05-31T13:00:00.000Z");
  expect(warnings[0]).toEqual({ code: "AssumedStartDate", message: expect.stringContaining("2027-05-31") });
});

it("lists the lines that it does not understand", () => {
  const { warnings } = read(`${DEBUG_LOG}torn line\n9:40:00 (acme) OUT: "solver"`);
  expect(warnings.slice(0, 2)).toMatchObject([{ line: 5, text: "torn line" }, { line: 6 }]);
});

const day = (...lines) => read(log("8:00:00 TIMESTAMP 3/1/2027", ...lines));

it("makes one request of a run of denials and the checkout that ends it", () => {
  const { requests, start, waiting } = day(
    `9:00:00 ${DENIED}`,
    `9:05:00 ${DENIED}`,
    '9:10:00 OUT: "solver" bo@n02',
    '9:40:00 IN: "solver" bo@n02',
  );
  expect([start, waiting, requests[0].giveUpMs]).toEqual(["2027-03-01T09:00:00.000Z", true, undefined]);
  expect(requests).toMatchObject([{ recordedWaitMs: 600_000, durationMs: 1_800_000 }]);
});

it("has a run without a checkout give up at its last denial", () => {
  expect(day(`9:00:00 ${DENIED}`, `9:05:00 ${DENIED}`).requests).toMatchObject([{ giveUpMs: 300_000 }]);
});

it("has a queued client wait until it is served", () => {
  const lines = [
    '9:00:00 QUEUED: "solver" bo@n02',
    '13:00:00 DEQUEUED: "solver" bo@n02',
    '13:00:00 OUT: "solver" bo@n02',
  ];
  expect(day(...lines).requests).toMatchObject([{ recordedWaitMs: 4 * 3_600_000 }]);
});

it.each(["-38", "-39", "-25", "-5"])("takes a denial with %s for no demand", (code) => {
  const history = day('9:00:00 OUT: "solver" ana@n01', `9:10:00 ${DENIED.replace("-4", code)}`);
  expect(history.requests).toMatchObject([{ user: "ana" }]);
  expect(history.warnings[0].code).toBe("NotAllowed");
});

it("takes a denial by a MAX line for demand, and says so", () => {
  const history = day('9:00:00 OUT: "solver" ana@n01', `9:10:00 ${DENIED.replace("-4", "-87")}`);
  expect(history.requests).toMatchObject([{ user: "ana" }, { user: "bo", giveUpMs: 0 }]);
  expect(history.warnings[0].code).toBe("OverMax");
});

it("counts only the checkout where a product is denied as its token feature is given", () => {
  const lines = [`9:00:00 ${DENIED}`, '9:00:00 OUT: "tokens" bo@n02 (5 licenses)'];
  for (const order of [lines, lines.toReversed()])
    expect(day(...order).requests).toMatchObject([{ feature: "tokens" }]);
  expect(day(...lines.toReversed(), `9:01:00 ${DENIED}`).requests).toHaveLength(2);
});

it("frees a seat before the next checkout of the same second", () => {
  const lines = ['OUT: "solver" ana@n01', 'IN: "solver" ana@n01', 'OUT: "solver" bo@n02'].map(
    (line) => `9:00:00 ${line}`,
  );
  const [ana, bo] = day(...lines, '10:00:00 IN: "solver" bo@n02').requests;
  expect(ana.atMs + ana.durationMs).toBeLessThanOrEqual(bo.atMs);
  expect(bo.atMs + bo.durationMs).toBe(3_600_000);
});

it("holds a seat that is never checked in for as long as the log goes on", () => {
  const short = ['9:00:00 OUT: "solver" ana@n01', '9:00:00 OUT: "solver" bo@n02', '9:10:00 IN: "solver" bo@n02'];
  expect(timeline(day(...short, "14:00:00 (lmgrd) TIMESTAMP 3/1/2027"))[0]).toBe("ana 2027-03-01T09:00 300");
  const restarted = ["14:00:00 (lmgrd) TIMESTAMP 3/1/2027", "20:00:00 (lmgrd) Started acme (pid 7)"];
  expect(timeline(day(...short, ...restarted))[0]).toBe("ana 2027-03-01T09:00 300");
});

it("pairs the check-ins that follow a daemon's exit", () => {
  const history = day(
    '9:00:00 OUT: "solver" ana@n01',
    "10:00:00 EXITING DUE TO SIGNAL 15",
    '10:00:00 IN: "solver" ana@n01 (SHUTDOWN)',
  );
  expect(timeline(history)).toEqual(["ana 2027-03-01T09:00 60"]);
  expect(history.warnings.map(({ code }) => code)).toEqual(["MissingFacts"]);
});

it("reads the dates and offsets of lmgrd -datestamp, whatever the zone", () => {
  const text = `2027-03-01T10:00:00+01:00 (acme) OUT: "solver" Ana Lee@n01 ^^^ Ana Lee 10.0.0.1 ^^^
2027-03-03T10:00:00+01:00 (acme) IN: "solver" Ana Lee@n01`;
  expect(timeline(read(text, { timeZone: "Asia/Tokyo" }))).toEqual(["Ana Lee 2027-03-01T09:00 2880"]);
});

it.each([[[]], [["DEQUEUED"]]])("serves a client's places in the queue in turn, after %j", (before) => {
  const line = (time, kind) => `${time}:00 ${kind}: "solver" bo@n02`;
  const served = ["9:30", "9:40", "9:50"].flatMap((time) => [...before, "OUT"].map((kind) => line(time, kind)));
  const { requests } = read(log(...["9:10", "9:11", "9:12"].map((time) => line(time, "QUEUED")), ...served));
  expect(requests.map(({ recordedWaitMs }) => recordedWaitMs / 60_000)).toEqual([20, 29, 38]);
});

it("says that it left out a denial beside the same client's checkout of another feature", () => {
  const lines = [`9:00:00 ${DENIED}`, '9:00:00 OUT: "mesher" bo@n02'];
  for (const text of [log(...lines), log(...lines.toReversed())]) {
    expect(read(text).warnings).toContainEqual({
      code: "DeniedBesideCheckout",
      message: expect.stringMatching(/^1 denial left out/),
    });
  }
});
