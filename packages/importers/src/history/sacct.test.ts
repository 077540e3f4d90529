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
      job: "11",
    },
  ]);
  expect(history.missingFacts).toEqual(["clientHost"]);
});

const HEADER = "JobID|User|Submit|Eligible|Start|End|Timelimit|Priority|AllocTRES|ReqTRES";
/** Each job is [id, submit, eligible, start, end, licences], with times on 1 March 2027. */
function accounting(...jobs) {
  const rows = jobs.map(([id, submit, eligible, start, end, licences = "license/solver=2"]) => {
    const times = [submit, eligible, start, end].map((time) => (time.includes(":") ? `2027-03-01T${time}:00` : time));
    return [id, `u${id}`, ...times, "02:00:00", 40, start.includes(":") ? licences : "", licences].join("|");
  });
  return [HEADER, ...rows].join("\n");
}
const FIRST = [1, "09:00", "09:00", "09:00", "10:00"];

it("has jobs ask once eligible where they waited for licences, unless told otherwise", () => {
  const text = accounting(FIRST, [2, "09:01", "09:20", "10:00", "10:10", "license/solver=2,license/mesher=1"]);
  const history = read(text, { vendor: "acme" });
  expect(history.source.asksAt).toEqual({ value: "eligible", suggested: "eligible", waited: 1, waitedForLicences: 1 });
  expect(timeline(history).at(-1)).toBe("u2 2027-03-01T09:20 10");
  const second = { job: "2", recordedWaitMs: 2_400_000, timeLimitMs: 7_200_000, priority: 40 };
  expect(history.requests).toMatchObject([{ recordedWaitMs: 0 }, { ...second, seats: 2 }, { ...second, seats: 1 }]);
  expect(timeline(read(text, { asksAt: "start" })).at(-1)).toBe("u2 2027-03-01T10:00 10");
});

it("has jobs ask as they start where they waited with licences to spare, and says so", () => {
  const history = read(
    accounting(FIRST, [2, "11:00", "11:00", "12:00", "12:10"], [3, "11:00", "11:00", "Unknown", "Unknown"]),
  );
  expect(timeline(history)).toEqual(["u1 2027-03-01T09:00 60", "u2 2027-03-01T12:00 10"]);
  expect(history.warnings.slice(0, 2)).toMatchObject([
    { code: "JobsNotAsking" },
    { message: expect.stringMatching(/as they start.*Of 1 job/) },
  ]);
});

it("has a job that was cancelled before it started give up then, with no work", () => {
  const history = read(
    accounting(FIRST, [2, "09:10", "09:10", "None", "09:40"], [3, "09:10", "Unknown", "None", "09:40"]),
  );
  expect(history).toMatchObject({
    estimatedDurations: 0,
    requests: [{}, { user: "u2", giveUpMs: 1_800_000, durationMs: 1 }],
  });
  const older = job("13", "2027-03-01T10:00:00|2027-03-01T15:00:00|2027-03-01T15:00:00", "", "license/solver=1");
  expect(read(older).requests[1]).toMatchObject({ giveUpMs: 5 * 3_600_000, durationMs: 1 });
});

it("has a running job last at least until the export, and a pending one no longer than its limit", () => {
  const long = [2, "09:00", "09:00", "09:00", "14:00", "license/mesher=1"];
  const history = read(
    accounting(
      FIRST,
      long,
      [3, "09:00", "09:00", "09:00", "Unknown"],
      [4, "09:30", "09:30", "Unknown", "Unknown", "license/mesher=1"],
    ),
  );
  expect(timeline(history).slice(2)).toEqual(["u3 2027-03-01T09:00 300", "u4 2027-03-01T09:30 120"]);
});

it("takes the later word on a job that two exports have, and keeps a reused id apart", () => {
  const earlier = { name: "a", text: accounting(FIRST, [2, "09:10", "09:10", "Unknown", "Unknown"]) };
  const later = {
    name: "b",
    text: accounting([2, "09:10", "09:10", "10:00", "10:05"], [1, "11:00", "11:00", "11:00", "11:01"]),
  };
  for (const files of [
    [earlier, later],
    [later, earlier],
  ]) {
    const history = read(files);
    expect(timeline(history)).toEqual(["u1 2027-03-01T09:00 60", "u2 2027-03-01T09:10 5", "u1 2027-03-01T11:00 1"]);
    expect(new Set(history.requests.map(({ job }) => job)).size).toBe(3);
  }
});

it("keeps a licence that is in no pool from getting its job refused, and passes over one that is none", () => {
  const text = accounting([...FIRST, "license/solver=1,license/disk=1"]);
  expect(read(text, { pools }).requests.map(({ job }) => job)).toEqual(["1", undefined]);
  expect(read(text, { pools, licences: new Map([["disk", { vendor: "-" }]]) }).requests).toHaveLength(1);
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

it("counts each waiting task of an array, up to the limit on requests", () => {
  const waiting = (id) => job(id, "2027-03-01T10:00:00|Unknown|Unknown", "", "license/solver=1");
  expect(read(waiting("13_[1-9:2,15%4]"), { asksAt: "eligible" }).requests).toHaveLength(7);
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
