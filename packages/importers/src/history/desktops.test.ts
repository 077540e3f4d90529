import { expect, it } from "vitest";
import { read } from "../testing/histories.ts";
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
