import { expect, it } from "vitest";
import { recognise } from "../files/recognise.ts";
import { decodeText } from "../files/text-file.ts";
import { CSV, read, timeline } from "../testing/histories.ts";
import { previewTable } from "./preview.ts";

const asks = (question) => expect.objectContaining({ code: "NeedsAnswer", question });
const at = (time, options?) => read(`time,feature,user\n"${time}",solver,ana`, options).start;
const lasting = (header, value, options?) =>
  read(`time;feature;user;${header}\n2027-03-01;solver;ana;${value}`, options).requests[0].durationMs;

it("reads columns whose names say what they hold", () => {
  expect(timeline(read(CSV))).toEqual(["ana 2027-03-01T09:00 30", "bo 2027-03-14T17:00 60"]);
  expect(read(CSV).requests[0]).toMatchObject({ vendor: "acme", feature: "solver", clientHost: "n01", seats: 2 });
});

it.each([
  ["semicolons", CSV.replaceAll(",", ";")],
  ["tabs", CSV.replaceAll(",", "\t")],
  ["a byte-order mark and CRLF", `\uFEFF${CSV.replaceAll("\n", "\r\n")}`],
  ["a title and empty rows", `Licence use, March\n\n${CSV.replace("\n", "\n,,,,,,\n")}`],
  ["quotes", CSV.replace(/[^,\n]+/g, '"$&"')],
  ["a header in capitals", CSV.replace(/.*/, (header) => header.toUpperCase())],
  ["a repeated header", CSV + CSV.split("\n")[0]],
  ["colour codes and NUL padding", CSV.replace("ana", "\u001b[31mana\u001b[0m").replace("bo", "bo\0")],
  ["full-width digits", CSV.replace(",2\n", ",２\n")],
  ["days first", CSV.replace(/2027-03-(\d\d)/g, "$1/03/2027")],
  ["months first", CSV.replace(/2027-03-(\d\d)/g, "3/$1/27")],
])("gives the same for a file with %s", (_, text) => {
  expect(read(text)).toEqual(read(CSV));
});

it.each([
  "2027-03-01T14:30:00Z",
  "2027-03-01T23:30:00.000+09:00",
  "2027/3/1 14:30",
  "2027年3月1日 14:30",
  "01.03.2027 14:30",
  "1-Mar-27 2:30 PM",
  "March 1, 2027 2:30:00 pm",
  "Mon Mar  1 14:30:00 2027",
  "1803911400",
  "46447.604166667",
])("reads the time %s", (time) => {
  expect(at(time)).toBe("2027-03-01T14:30:00.000Z");
});

it("asks for the order of a date that could be read both ways", () => {
  expect(() => at("03/04/2027 09:00")).toThrow(asks("dateOrder"));
  expect(() => at("03/04/2027 09:00")).toThrow(/Line 2: “03\/04\/2027 09:00”/);
  expect(at("03/04/2027 09:00", { dateOrder: "day-first" })).toMatch("2027-04-03");
});

it("reads durations in any stated unit, and asks for one that is not stated", () => {
  const stated = [
    ["Duration (min)", "90"],
    ["hours", "1,5"],
    ["durationMs", "5400000"],
    ["duration", "1:30:00"],
    ["duration", "1h 30m"],
  ];
  expect(stated.map(([header, value]) => lasting(header, value))).toEqual(Array(5).fill(5_400_000));
  expect(() => lasting("duration", "90")).toThrow(asks("durationUnit"));
  expect(lasting("duration", "1:30", { durationUnit: "hours" })).toBe(5_400_000);
});

it("joins a date column to times of day, over midnight too", () => {
  expect(timeline(read("Date,Start,End,Feature,User\n2027-03-01,23:00,01:00,solver,ana"))).toEqual([
    "ana 2027-03-01T23:00 120",
  ]);
});

it("keeps the days of a job whose start and end each have a date column", () => {
  const text = "Start date,Start time,End date,End time,Feature,User\n2027-03-01,09:00,2027-03-03,10:00,solver,ana";
  expect(timeline(read(text))).toEqual(["ana 2027-03-01T09:00 2940"]);
});

it("reads 1.500 by the file's other numbers, and not at all where they do not tell", () => {
  const beside = (other) => `1.500\n2027-03-02;solver;bo;${other}`;
  expect(lasting("seconds", beside("2,5"))).toBe(1_500_000);
  expect(lasting("seconds", beside("2.5"))).toBe(1_500);
  expect(() => lasting("seconds", "1.500")).toThrow(/“1.500” cannot be read as seconds/);
});

it("spells a pool as the inventory does", () => {
  const pools = [{ vendor: "Acme", feature: "SOLVER" }];
  expect(read(CSV.replace("acme", "ａｃｍｅ"), { pools }).source.pools).toMatchObject([{ ...pools[0], requests: 2 }]);
});

it("asks for the columns that it cannot tell, and follows the answer", () => {
  const text = "Wann,Was,Wer\n2027-03-01 09:00,solver,ana";
  expect(() => read(text)).toThrow(asks("columns"));
  expect(previewTable(text, recognise(text).layout)).toEqual({
    headerLine: 1,
    header: ["Wann", "Was", "Wer"],
    rows: [["2027-03-01 09:00", "solver", "ana"]],
    columns: {},
  });
  expect(read(text, { columns: { submit: "Wann", feature: "was", user: "Wer" } }).requests).toMatchObject([
    { user: "ana" },
  ]);
  expect(() => read(CSV, { columns: { user: "Wer" } })).toThrow(/no column “Wer”/);
});

it("reads offsets from the start, as a scenario has them", () => {
  const text = "atMs,vendor,feature,user,queueMs,durationMs\n0,acme,solver,ana,5,100\n2500,acme,solver,bo,,100";
  expect(read(text, { startDate: "2027-03-01" })).toMatchObject({
    start: "2027-03-01T00:00:00.000Z",
    requests: [{ queueMs: 5 }, { atMs: 2500 }],
  });
});

it("lists each row that it cannot use, with its line and the cause", () => {
  const bad = [
    "2027-02-30 09:00,,a,b,cy,n,1",
    "2027-03-02 09:00,,a,b,cy,n,0",
    "2027-03-02 09:00,,a,b,,n,1",
    "2027-03-02 09:00,2027-03-01 09:00,a,b,cy,n,1",
    "2027-03-02 09:00,,a,b,c,y,n,1",
  ];
  const history = read(CSV + bad.join("\n"));
  expect(history.requests).toHaveLength(2);
  expect(history.warnings.slice(0, 5).map(({ message }) => message)).toEqual([
    "Line 4 was not understood: “2027-02-30 09:00” cannot be read as Start.",
    "Line 5 was not understood: “0” cannot be read as Seats.",
    "Line 6 was not understood: User is empty.",
    "Line 7 was not understood: its times run backwards.",
    "Line 8 was not understood: it has 8 values for 7 columns.",
  ]);
});

it("refuses a file in which an open quote would swallow rows", () => {
  expect(() => read(CSV.replace("ana", '"ana'))).toThrow(/Line 2: a quoted value/);
});

it("quotes only the beginning of a huge header", () => {
  expect(() => read(`when,${"x".repeat(50_000)}\n1,2`)).toThrow(/^Say which column holds.{1,1100}$/);
});

const WHO = { user: "Who", feature: "Tool", start: "Began", end: "Until" };
const ODD_HEADER = `Who,Tool,Began,Until,Cost basis,Run on
ana,solver,2027-03-01 09:00,2027-03-01 10:00,Hourly,Cluster
bo,solver,2027-03-01 09:00,2027-03-01 10:00,Project,Workstation
cy,solver,2027-03-01 09:00,2027-03-01 10:00,Hourly,Cluster`;

it("never takes a row of data for the header", () => {
  expect(recognise(ODD_HEADER).layout.headerLine).toBe(1);
  expect(read(ODD_HEADER, { columns: WHO }).requests).toHaveLength(3);
  const indexed = ",When,Who,What\n0,2027-03-01 09:00,ana,solver\n1,2027-03-01 09:05,bo,solver";
  expect(recognise(indexed).layout.header).toEqual(["#1", "When", "Who", "What"]);
  expect(read(indexed, { columns: { user: "Who", feature: "What" } }).requests).toHaveLength(2);
});

it("takes the header line that it is given, and lists the data above it", () => {
  const text = `${ODD_HEADER}\n${CSV}`;
  const history = read(text, { headerLine: 5 });
  expect(timeline(history)).toEqual(timeline(read(CSV)));
  expect(history.warnings.slice(0, 3)).toMatchObject([2, 3, 4].map((line) => ({ line, message: /above the header/ })));
});

it("asks which of two columns with one name is meant, and takes either", () => {
  const text = "Time,User,Feature,User\n2027-03-01 09:00,admin,solver,ana";
  expect(() => read(text)).toThrow(/Say which holds user: User, User \(2\)/);
  const users = ["User", "User (2)", "#4"].map((user) => read(text, { columns: { user } }).requests[0].user);
  expect(users).toEqual(["admin", "ana", "ana"]);
});

it("refuses text that is not UTF-8, and reads it in the encoding that it is given", () => {
  const bytes = Buffer.from(
    "time,feature,user\n2027-03-01,a,müller\n2027-03-01,a,möller\n2027-03-01,a,\x8Aime",
    "latin1",
  );
  expect(() => decodeText(bytes)).toThrow(asks("encoding"));
  const { requests } = read(decodeText(bytes, { encoding: "windows-1252" }));
  expect(requests.map(({ user }) => user)).toEqual(["müller", "möller", "Šime"]);
  expect(decodeText(Uint8Array.of(0x8b, 0x40, 0x94, 0x5c), { encoding: "shift_jis" })).toBe("機能");
});

it("finds Japanese headers", () => {
  const text = "開始日時,終了日時,機能,利用者,本数\n2027/3/1 9:00,2027/3/1 9:30,solver,田中,2";
  expect(read(text).requests).toMatchObject([{ feature: "solver", user: "田中", seats: 2, durationMs: 1_800_000 }]);
});

it("has a row ask when it was submitted, with its job, limit, priority and recorded wait", () => {
  const text = `Job ID,Submit,Start,End,Feature,User,Time limit (min),Priority
7,2027-03-01 09:00,2027-03-01 09:10,2027-03-01 09:40,solver,ana,60,5
7,2027-03-01 09:00,2027-03-01 09:10,2027-03-01 09:40,mesher,ana,60,5
7,2027-03-02 09:00,2027-03-02 09:00,2027-03-02 09:40,solver,bo,,high`;
  const [first, second, third] = read(text, { vendor: "acme" }).requests;
  expect(first).toMatchObject({
    job: "7",
    recordedWaitMs: 600_000,
    durationMs: 1_800_000,
    timeLimitMs: 3_600_000,
    priority: 5,
  });
  expect([first.queueMs, second.job, third.job === "7", third.priority]).toEqual([undefined, "7", false, undefined]);
  expect(read(text, { asksAt: "start" }).start).toBe("2027-03-01T09:10:00.000Z");
});

it("gives no work to a row that ended without a start", () => {
  const text = "Submit,Start,End,Feature,User\n2027-03-01 09:00,,2027-03-01 10:00,solver,ana";
  expect(read(text).requests).toMatchObject([{ giveUpMs: 3_600_000, durationMs: 1 }]);
});

it("counts the rows that two tables share once, and those that one has twice, twice", () => {
  const [header, ana, bo] = CSV.split("\n");
  const files = [
    [ana, ana, bo],
    [bo, ana],
  ].map((rows, name) => ({ name: `${name}`, text: [header, ...rows].join("\n") }));
  expect(read(files).requests.map(({ user }) => user)).toEqual(["ana", "ana", "bo"]);
});

it("refuses a row past the limit before building it, on one line or many", () => {
  for (const row of [",".repeat(5_000_000), '"\n",,,,'.repeat(500_000)]) {
    expect(() => read(CSV + row)).toThrow(/Line 4: the row has more than 262,144 characters/);
  }
});

it("loses no row, and miscounts no line, where a long table is cut into pieces", () => {
  const row = (index) => `2027-03-01 09:00,solver,${index % 7 ? `u${index}` : `"u,\n${index}"`}\r\n`;
  const history = read(
    `time,feature,user\r\n${Array.from({ length: 21_000 }, (_, index) => row(index)).join("")}x,y,z`,
  );
  expect(new Set(history.requests.map(({ user }) => user)).size).toBe(21_000);
  expect(history.warnings[0]).toMatchObject({ line: 24_002, text: "x,y,z" });
});
