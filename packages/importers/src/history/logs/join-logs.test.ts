import fc from "fast-check";
import { expect, it } from "vitest";
import { read, timeline } from "../../testing/histories.ts";

const line = (text) =>
  text.replace(/^([\d:]+) (?!\()/, "$1:00 (acme) ").replace(/(OUT|IN) (\w+)/, '$1: "solver" $2@pc');
const file = (name, ...lines) => ({ name, text: lines.map(line).join("\n") });
const stamp = (time, day = 1) => `${time} TIMESTAMP 3/${day}/2027`;

it("follows a checkout from one rotated log into the next, in whatever order they are given", () => {
  const files = [
    file("x.log.1", stamp("8:00"), "23:00 OUT ana"),
    file("x.log", "1:00 IN ana", stamp("6:00", 2), "torn"),
  ];
  for (const order of [files, files.toReversed()]) {
    expect(timeline(read(order))).toEqual(["ana 2027-03-01T23:00 120"]);
    expect(read(order).warnings[0]).toMatchObject({
      file: "x.log",
      line: 3,
      message: expect.stringMatching(/^x.log: Line 3/),
    });
  }
});

it("dates a log that has no date by the one beside it", () => {
  const dated = file("x.log.1", stamp("8:00"), "9:00 IN bo", "23:00 OUT ana");
  const history = read([file("empty"), file("x.log", "1:00 IN ana"), dated, file("x.log.2", "22:00 OUT bo")]);
  expect(timeline(history)).toEqual(["bo 2027-02-28T22:00 660", "ana 2027-03-01T23:00 120"]);
  expect(timeline(read([dated, file("x.log", "23:00 OUT ana", "1:00 IN ana")]))).toEqual(["ana 2027-03-01T23:00 120"]);
});

it("joins logs that were put end to end in one text, though they overlap or the newer comes first", () => {
  const older = file("", stamp("8:00"), "9:00 OUT ana", stamp("14:00"), "15:00 OUT bo", "16:00 IN bo").text;
  const newer = file("", stamp("14:00"), "15:00 OUT bo", "16:00 IN bo", "17:00 IN ana").text;
  for (const texts of [
    [older, newer],
    [newer, older],
  ]) {
    expect(timeline(read(texts.join("\n")))).toEqual(["ana 2027-03-01T09:00 480", "bo 2027-03-01T15:00 60"]);
  }
});

it("keeps servers apart: one's exit ends no checkout on another, and the same line on both is two", () => {
  const other = file("b", stamp("8:00"), "9:30 OUT bo", "10:00 EXITING DUE TO SIGNAL 15");
  expect(timeline(read([file("a", stamp("8:00"), "9:00 OUT ana", "12:00 IN ana"), other]))).toEqual([
    "ana 2027-03-01T09:00 180",
    "bo 2027-03-01T09:30 30",
  ]);
  const on = (host) =>
    file(host, `8:00:00 (lmgrd) FlexNet Licensing (v11) started on ${host} (linux) (3/1/2027)`, "9:00 OUT ana");
  expect(read([on("lic1"), on("lic2")]).requests).toHaveLength(2);
  expect(read([on("lic1"), on("LIC1.example.com")]).requests).toHaveLength(1);
});

it("gives the same requests however a log is cut into overlapping files", () => {
  const event = fc.tuple(fc.constantFrom("OUT", "IN"), fc.constantFrom("ana", "bo"));
  const cuts = fc.tuple(fc.array(event, { minLength: 4, maxLength: 40 }), fc.nat(40), fc.nat(40), fc.boolean());
  fc.assert(
    fc.property(cuts, ([events, a, b, isReversed]) => {
      const lines = [["OUT", "cy"], ...events].map(
        ([kind, user], index) => `9:${`${index}`.padStart(2, "0")} ${kind} ${user}`,
      );
      const [from, to] = [a % lines.length, b % lines.length].sort((x, y) => x - y);
      const dated = (name, part) => file(name, stamp(part[0].slice(0, 4)), ...part);
      const files = [dated("old", lines.slice(0, to + 1)), dated("new", lines.slice(from))];
      expect(read(isReversed ? files.toReversed() : files).requests).toEqual(read([dated("", lines)]).requests);
    }),
    { seed: 15, numRuns: 200 },
  );
});

it("makes outside requests of the checkouts beside a scheduler's jobs, and counts the jobs' own checkouts once", () => {
  const jobs =
    "JobID|User|Start|End|Priority|AllocTRES\n1|ana|2027-03-01T09:00:00|2027-03-01T10:00:00|7|license/solver=1";
  const log = file(
    "x.log",
    stamp("8:00"),
    "8:30 OUT bo",
    "9:01 OUT ana",
    "9:20 OUT ana",
    "9:30 IN ana",
    "9:59 IN ana",
    "11:00 IN bo",
  );
  expect(read([{ name: "jobs", text: jobs }, log]).requests).toMatchObject([
    { user: "bo", queue: "desktop", outside: true },
    { user: "ana", vendor: "acme", job: "1", priority: 7 },
    { user: "ana", queue: "desktop", atMs: 50 * 60_000 },
  ]);
});
