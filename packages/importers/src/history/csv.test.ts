import { expect, it } from "vitest";
import { CSV, read, timeline } from "../testing/histories.ts";
import { previewHistory } from "./preview.ts";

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
  expect(previewHistory(text)).toEqual({
    format: "csv",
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
