import { describe, expect, it } from "vitest";
import { lsbRecord, read } from "../testing/histories.ts";
import { section, users } from "../testing/reports.ts";

const servers = [{ host: "lic1", port: 27000, total: 6 }];
const component = (feature) => ({ vendor: "acme", feature, servers, draws: [{ feature: "suite", seats: 1 }] });
const pools = [{ vendor: "acme", feature: "suite", servers }, component("draw"), component("solve")];

const out = (feature, host, from, to, seats = 1, printed = from) => ({ feature, host, from, to, seats, printed });

function report(time, checkouts) {
  const features = pools.map(({ feature }) => {
    const held = checkouts.filter((each) => each.feature === feature && each.from <= time && time < each.to);
    const lines = held.map(
      ({ host, printed, seats }) =>
        `  eve ${host} x (v1) (lic1/27000 1), start Mon 3/1 ${printed}, ${seats} licenses\n`,
    );
    const used = held.reduce((sum, { seats }) => sum + seats, 0);
    return users(feature, 6, used) + lines.join("");
  });
  return `Flexible License Manager status on Mon 3/1/2027 ${time}\n${section("27000@lic1", features.join(""))}`;
}

/** What is left to desktops of hourly reports, beside jobs of one seat. */
function desktops(jobs, checkouts) {
  const rows = jobs.map(([feature, from, to], id) => `${id},eve,acme,${feature},2027-03-01 ${from},2027-03-01 ${to}`);
  const files = [
    ["job,user,vendor,feature,start,end", ...rows].join("\n"),
    ["08:00", "09:00", "10:00", "11:00", "12:00", "13:00"].map((time) => report(time, checkouts)).join(""),
  ].map((text, name) => ({ name: `${name}`, text }));
  const outside = read(files, { pools }).requests.filter((request) => request.outside);
  return outside.map(({ feature, clientHost }) => `${feature} ${clientHost}`).sort();
}

const JOB = ["suite", "09:40", "12:30"];

it("leaves a desktop the suite seat of its own component", () => {
  const onPc = [out("draw", "pc", "10:30", "12:30"), out("suite", "pc", "10:30", "12:30")];
  const onNode = [out("solve", "n01", "09:40", "12:30"), out("suite", "n01", "09:40", "12:30")];
  for (const checkouts of [onPc, [...onPc, ...onNode]]) {
    expect(desktops([["solve", "09:40", "12:30"]], checkouts)).toEqual(["draw pc", "suite pc"]);
  }
});

it("gives a job no checkout whose printed start is before its own", () => {
  expect(desktops([JOB], [out("suite", "pc", "09:20", "12:30")])).toEqual(["suite pc"]);
});

it("allows for a start that is only known to lie between two reports", () => {
  expect(desktops([JOB], [out("suite", "n01", "09:40", "12:30", 1, "03:40")])).toEqual([]);
});

it("prefers the checkout that begins with a job", () => {
  const later = ["suite", "10:50", "12:30"];
  const checkouts = [out("suite", "pc", "10:30", "12:30"), out("suite", "n01", "10:50", "12:30")];
  const ofFirst = out("suite", "n02", "10:52", "12:30");
  expect(desktops([JOB, later], [...checkouts, ofFirst])).toEqual(["suite pc"]);
});

it("does not share one checkout between two jobs", () => {
  expect(desktops([JOB, JOB], [out("suite", "pc", "10:30", "12:30", 2)])).toEqual(["suite pc"]);
});

/** What is left to desktops of a log of ana's checkouts, each as a host and its minutes after 09:00. */
function beside(jobs, checkouts, user = "ana") {
  const lines = checkouts
    .flatMap(([host, from, to]) => [
      [from, `OUT: "solver" ${user}@${host}`],
      [to, `IN: "solver" ${user}@${host}`],
    ])
    .sort(([a], [b]) => a - b)
    .map(([minutes, text]) => `${clock(minutes)} (acme) ${text}\n`);
  const files = [jobs, `8:00:00 (lmgrd) TIMESTAMP 3/1/2027\n${lines.join("")}`];
  const { requests } = read(
    files.map((text, name) => ({ name: `${name}`, text })),
    { pools: [{ vendor: "acme", feature: "solver" }] },
  );
  return requests.flatMap(({ outside, clientHost, durationMs }) =>
    outside ? `${clientHost} ${durationMs / 60_000}` : [],
  );
}

const clock = (minutes) => new Date(Date.UTC(2027, 2, 1, 9, minutes)).toISOString().slice(11, 19);

/** Jobs of an hour, two hours apart. */
function sacct(...nodeLists) {
  const at = (minutes) => `2027-03-01T${clock(minutes)}`;
  const rows = nodeLists.map((nodes, id) => `${id}|ana|${at(id * 120)}|${at(id * 120 + 60)}|${nodes}|license/solver=1`);
  return ["JobID|User|Start|End|NodeList|AllocTRES", ...rows].join("\n");
}

describe("a desktop session inside a job that made no checkout", () => {
  const session = ["pc7", 135, 165];

  it("stays where Slurm names the nodes", () => {
    expect(beside(sacct("gpu1,n[08-10,12]", "n11"), [["N09.example.com", 0, 60], session])).toEqual(["pc7 30"]);
  });

  it("stays where LSF does, though the job was submitted from that desktop", () => {
    const wants = "rusage[solver=1]";
    const jobs = lsbRecord({ wants, end: 60, hosts: ["4*n01"] }) + lsbRecord({ wants, id: 8, start: 120, end: 180 });
    expect(beside(jobs.replaceAll("login1", "pc7"), [["n01", 0, 60], session])).toEqual(["pc7 30"]);
  });

  it("stays where no host is named, if that desktop is mostly used between jobs", () => {
    const checkouts = [["pc7", 75, 85], ["pc7", 90, 105], session];
    expect(beside(sacct("", ""), checkouts)).toEqual(["pc7 10", "pc7 15", "pc7 30"]);
  });
});

describe("a job's checkout counts once", () => {
  const late = [
    ["c1", 20, 40],
    ["c2", 140, 160],
  ];

  it.each([
    ["where node names are not host names", sacct("n1", "n2"), late],
    ["where no node is named", sacct("", ""), late],
    [
      "on the one node whose name differs",
      sacct("n1", "n2"),
      [
        ["n1", 0, 60],
        ["c2", 120, 180],
      ],
    ],
  ])("%s", (_, jobs, checkouts) => expect(beside(jobs, checkouts)).toEqual([]));

  it("on a node that the log shows long after the last job", () => {
    expect(
      beside(sacct(""), [
        ["c1", 20, 40],
        ["c1", 200, 210],
        ["c1", 300, 310],
      ]),
    ).toEqual(["c1 10", "c1 10"]);
  });

  it("where the log has the user in another case", () => {
    expect(beside(sacct("n1"), [["n1", 0, 60]], "ANA")).toEqual([]);
  });
});
