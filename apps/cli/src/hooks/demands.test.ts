import { describe, expect, it } from "vitest";
import { managedSeats } from "./demands.ts";
import { licenceVariables } from "./licence-variables.ts";
import { parseSlurmLicences, timeLimitMs } from "./slurm/jobs.ts";

const LICENCES = { a: "v:A", "a@site2": "v:A2", B: "v:B", alias: "v:B" };
const spell = (options) =>
  options.map((demands) =>
    managedSeats(demands, LICENCES)
      .map(({ feature, seats }) => `${feature}*${seats}`)
      .join(" "),
  );

describe("what a job asks for", () => {
  it.each([
    ["a,b:3", ["A*1 B*3"]],
    ["a@site1:2,a@site2:3", ["A*2 A2*3"]],
    ["A:2|other", ["A*2", ""]],
    ["b:1;alias*2", ["B*3"]],
    ["a:0,constructor,__proto__", [""]],
    ["", [""]],
  ])("reads Slurm's %j", (text, expected) => {
    expect(spell(parseSlurmLicences(text))).toEqual(expected);
  });

  it.each([
    ["5:00", 300_000],
    ["1:02:03", 3_723_000],
    ["2-00:00:00", 172_800_000],
    ["UNLIMITED", undefined],
    ["NOT_SET", undefined],
  ])("reads Slurm's time limit %s", (TimeLimit, ms) => {
    expect(timeLimitMs({ TimeLimit })).toBe(ms);
  });
});

describe("the licence variable", () => {
  it("lists each of a vendor's servers once", () => {
    const grants = ["one:27000", "two:1055", "one:27000"].map((server) => ({ server, vendor: "cdslmd" }));
    expect(licenceVariables(grants, {})).toEqual(["CDSLMD_LICENSE_FILE=27000@one:1055@two"]);
  });
});
