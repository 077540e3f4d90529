import { expect, it } from "vitest";
import { lsbRecord, read, timeline } from "../testing/histories.ts";
import { parseLsfRequirement } from "./lsf-requirement.ts";

const pools = ["solver", "mesher"].map((feature) => ({ vendor: "acme", feature }));
const seats = (record) =>
  read(lsbRecord(record), { pools }).requests.map(({ feature, seats }) => `${feature}*${seats}`);

it("makes a request of each licence that a job reserved, past any number of hosts and quotes", () => {
  const history = read(
    lsbRecord({ hosts: ["n01", "n01", "4*n02"], index: 3 }) + lsbRecord({ id: 8, wants: "rusage[mem=1]" }),
    { pools },
  );
  expect(history).toMatchObject({ start: "2027-03-01T09:00:00.000Z", missingFacts: ["userGroups"] });
  expect(history.requests).toEqual([
    {
      atMs: 0,
      ...pools[0],
      seats: 2,
      user: "ana",
      clientHost: "login1",
      queue: "short",
      project: "chip",
      job: "7[3]",
      durationMs: 1_800_000,
      timeLimitMs: 7_200_000,
      recordedWaitMs: 0,
    },
  ]);
});

it("goes by the effective requirement, and by the job's size", () => {
  expect(seats({ effective: "select[a] rusage[mesher=1.00:solver=3.00] " })).toEqual(["mesher*1", "solver*3"]);
  expect(seats({ wants: "rusage[solver=2/task:mesher=1/host]", hosts: ["a", "a", "b"] })).toEqual([
    "solver*6",
    "mesher*2",
  ]);
});

it("leaves out a resource that is in no pool, and asks only where none is", () => {
  const text = lsbRecord({ wants: "rusage[scratch=50,solver=1]" });
  expect(read(text, { pools })).toMatchObject({ requests: [{ feature: "solver" }], source: { unknownVendors: [] } });
  expect(read(text).source.unknownVendors).toEqual(["scratch", "solver"]);
});

it("has jobs wait from their submission, and one that never ran give up", () => {
  const jobs = [
    {},
    { id: 8, user: "bo", submit: 5, start: 30, end: 40 },
    { id: 9, user: "cy", submit: 6, start: null, end: 9, hosts: [] },
  ];
  const history = read(jobs.map(lsbRecord).join(""), { pools });
  expect(timeline(history)[1]).toBe("bo 2027-03-01T09:05 10");
  expect(history.requests).toMatchObject([{}, { recordedWaitMs: 1_500_000 }, { giveUpMs: 180_000, durationMs: 1 }]);
});

it("lists a record that is cut short, and passes over other events", () => {
  const { warnings } = read(`${lsbRecord()}"JOB_RESIZE" "10.1" 1\n${lsbRecord().slice(0, 200)}`, { pools });
  expect(warnings.filter(({ line }) => line)).toMatchObject([{ line: 3 }]);
});

it.each([
  ["select[a>0 || b>0] rusage[a=2.00:duration=5m]", ["a*2"]],
  ["rusage[ a = 1 , b=1 || c=1 ]", ["a*1 b*1", "a*1 c*1"]],
  ["rusage[a=1] span[hosts=1] rusage[b=0.5]", ["a*1 b*0.5"]],
  ["rusage[a=(1 4 2):duration=(10 5 5)]", ["a*4"]],
  ["rusage[a=2/task:b=1/host:d=1, d=1/job]", ["a*16 b*2 d*8 d*1"]],
  ["{rusage[a=1]} || {rusage[b=2]}", ["a*1", "b*2"]],
  ["select[a>0]", [""]],
])("reads the requirement %j", (text, expected) => {
  const spell = (demands) =>
    demands.flatMap(({ name, count }) => (name === "duration" ? [] : `${name}*${count}`)).join(" ");
  expect(parseLsfRequirement(text, { tasks: 8, hosts: 2 }, { d: "task" }).map(spell)).toEqual(expected);
});

it("bounds the alternatives of a requirement with many choices", () => {
  expect(parseLsfRequirement("rusage[a=1||b=1]".repeat(60), { tasks: 1, hosts: 1 })).toHaveLength(64);
});
