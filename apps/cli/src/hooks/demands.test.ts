import { describe, expect, it } from "vitest";
import { managedSeats, parseLsfRequirement, parseSlurmLicences } from "./demands.ts";
import { licenceVariables } from "./licence-variables.ts";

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
    ["select[a>0 || b>0] rusage[mem=2GB:a=2.00:duration=5m:decay=1]", ["A*2"]],
    ["rusage[ a = 1 , b=1 || other=1 ]", ["A*1 B*1", "A*1"]],
    ["rusage[a=1] span[hosts=1] rusage[b=0.5]", ["A*1 B*1"]],
    ["rusage[a=(1 4 2):duration=(10 5 5)]", ["A*4"]],
    ["rusage[a=2/task:b=1/host]", ["A*16 B*2"]],
    ["{rusage[a=1]} || {rusage[b=2]}", ["A*1", "B*2"]],
    ["select[a>0]", [""]],
  ])("reads LSF's %j", (text, expected) => {
    expect(spell(parseLsfRequirement(text, { tasks: 8, hosts: 2 }))).toEqual(expected);
  });

  it("bounds the alternatives of a requirement with many choices", () => {
    expect(parseLsfRequirement("rusage[a=1||b=1]".repeat(60), { tasks: 1, hosts: 1 })).toHaveLength(64);
  });
});

describe("the licence variable", () => {
  it("lists each of a vendor's servers once", () => {
    const grants = ["one:27000", "two:1055", "one:27000"].map((server) => ({ server, vendor: "cdslmd" }));
    expect(licenceVariables(grants)).toEqual(["CDSLMD_LICENSE_FILE=27000@one:1055@two"]);
  });
});
