import { expect, it } from "vitest";
import { read, SACCT, timeline } from "../testing/histories.ts";

const pools = [{ vendor: "acme", feature: "Solver" }];
const job = (id, times, allocated, requested = "", name = "x") =>
  `${SACCT}${id}|${name}|cy|eng|chip|long|${times}|${allocated}|${requested}\n`;
const RAN = "2027-03-01T10:00:00|2027-03-01T10:00:00|2027-03-01T11:00:00";

it("makes a request of each licensed job, but not of its steps", () => {
  const history = read(SACCT, { pools, timeZone: "Asia/Tokyo" });
  expect(history.start).toBe("2027-03-01T00:05:00.000Z");
  expect(history.requests).toEqual([
    {
      atMs: 0,
      durationMs: 1_800_000,
      vendor: "acme",
      feature: "Solver",
      seats: 2,
      user: "ana",
      clientHost: "unknown",
      groups: ["eng"],
      queue: "short",
      project: "chip",
    },
  ]);
  expect(history.missingFacts).toEqual(["clientHost"]);
});

it("holds no seats for a job while it waits for those of another", () => {
  const waited = job("13", "2027-03-01T09:06:00|2027-03-01T09:35:00|2027-03-01T09:45:00", "license/solver=2");
  const history = read(waited);
  expect(timeline(history)).toEqual(["ana 2027-03-01T09:05 30", "cy 2027-03-01T09:35 10"]);
  expect(history.requests[1]).not.toHaveProperty("queueMs");
});

it("reads several licences of a job, remote ones, and a separator in its name", () => {
  const { requests } = read(job("13_4", RAN, "license/solver@db=1,license/mesher=3", "", 'a|"b'), {
    pools,
    vendor: "beta",
  });
  expect(requests.slice(1)).toMatchObject([
    { vendor: "acme", feature: "Solver", user: "cy" },
    { vendor: "beta", feature: "mesher", seats: 3 },
  ]);
});

it("names the licences whose vendor it cannot tell, and takes a map of them", () => {
  expect(read(SACCT).source.unknownVendors).toEqual(["solver"]);
  expect(read(SACCT, { pools: [...pools, { vendor: "beta", feature: "SOLVER" }] }).source.unknownVendors).toEqual([
    "solver",
  ]);
  const licences = new Map([["solver", { vendor: "beta", feature: "fast" }]]);
  expect(read(SACCT, { pools, licences }).requests).toMatchObject([{ vendor: "beta", feature: "fast" }]);
});

it.each([
  ["running", "2027-03-01T10:00:00|2027-03-01T10:00:00|Unknown", "license/solver=1"],
  ["pending", "2027-03-01T10:00:00|Unknown|Unknown", ""],
  ["cancelled while pending", "2027-03-01T10:00:00|None|2027-03-01T15:00:00", ""],
])("estimates the duration of a job that is %s", (_, times, allocated) => {
  const history = read(job("13", times, allocated, "license/solver=1"));
  expect(history).toMatchObject({ estimatedDurations: 1, requests: [{}, { user: "cy", durationMs: 1_800_000 }] });
});

it("counts each waiting task of an array, up to the limit on requests", () => {
  const waiting = (id) => job(id, "2027-03-01T10:00:00|Unknown|Unknown", "", "license/solver=1");
  expect(read(waiting("13_[1-9:2,15%4]")).requests).toHaveLength(7);
  expect(() => read(waiting("13_[1-999999999999]"))).toThrow(/more than 1,000,000/);
}, 60_000);

it("reads Elapsed where there is no End, and the trailing separator of sacct -p", () => {
  const text =
    "JobID|User|Start|Elapsed|AllocTRES|\n1|ana|2027-03-01T10:00:00|1-01:00:00|license/a=1|\n2|bo|2027-03-01T10:00:00|02:30|license/a=1|";
  expect(read(text).requests.map(({ durationMs }) => durationMs)).toEqual([90_000_000, 150_000]);
});

it("says what to run when columns or licences are missing", () => {
  expect(() => read("JobID|JobName|Partition|State\n1|a|b|COMPLETED")).toThrow(
    /lacks Submit, AllocTRES, User. Run: sacct/,
  );
  expect(() => read(SACCT.replaceAll("license/", "gres/"))).toThrow(/AccountingStorageTRES/);
});
