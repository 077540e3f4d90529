import { applyEdits, compilePolicy, decide, EMPTY_POLICY_SET, NO_POOL, serverSchema } from "@usher/engine";
import fc from "fast-check";
import { expect, it } from "vitest";
import { DEBUG_LOG } from "../testing/histories.ts";
import { OPTIONS_FILE } from "../testing/reports.ts";
import { parseOptions } from "./parse-options.ts";

const read = (text, settings?) => parseOptions(text, { vendor: "acme", current: EMPTY_POLICY_SET, ...settings });
const imported = (text, settings?) => applyEdits(settings?.current ?? EMPTY_POLICY_SET, read(text, settings).edits);
const servers = [serverSchema.parse({ host: "lic1", port: 27000, total: 100 })];

/** Whether the engine admits a request on an idle pool. */
function judge(text, settings?) {
  const policy = compilePolicy({ ...imported(text, settings), timeZone: "UTC" });
  return (user, more?) => {
    const request = {
      vendor: "acme",
      feature: "solver",
      user,
      clientHost: "login1",
      seats: 1,
      groups: [],
      queue: "",
      project: "",
      ...more,
    };
    return decide(policy, request, { ...NO_POOL, servers }, 0).outcome === "Admitted";
  };
}
const served = (text, settings?) => ["ana", "Ana", "ben", "cy"].filter((user) => judge(text, settings)(user)).join(" ");

it("sets each line beside what it became, or why it became nothing", () => {
  const { lines, warnings } = read(OPTIONS_FILE);
  expect(lines.map(({ line, made, note }) => `${line} ${made[0]?.kind ?? note}`)).toEqual([
    "2 list",
    "4 list",
    "5 rule",
    "6 rule",
    "7 It names the host that runs the job, which is not known at submission.",
    "8 reservation",
    "9 rule",
    "10 rule",
    "11 Only the licence server acts on it.",
  ]);
  expect(warnings.map(({ line }) => line)).toEqual([7, 11]);
  const { lists, rules, reservations } = imported(OPTIONS_FILE);
  expect(lists).toMatchObject([
    { values: ["ana", "ben", "cy"], description: "From the options file of acme, lines 2, 4." },
  ]);
  expect(reservations).toMatchObject([{ vendor: "acme", feature: "mesher", seats: 2 }]);
  expect(rules.flatMap(({ then }) => (then[0].kind === "Limit" ? then[0].params : []))).toEqual([
    { seats: 1, per: "user" },
    { seats: 4, per: "all" },
  ]);
});

it.each([
  ["EXCLUDE beats INCLUDE", OPTIONS_FILE, "ana ben"],
  ["INCLUDEALL and INCLUDE form a union", "INCLUDEALL USER ana\nINCLUDE solver USER ben", "ana ben"],
  ["INCLUDEALL covers the other features", "INCLUDEALL USER ana\nINCLUDE mesher USER ben", "ana"],
  ["a host may let anyone in", "INCLUDE solver USER ana\nINCLUDE solver HOST n01", "ana Ana ben cy"],
  ["so may one for all features", "INCLUDE solver USER ana\nINCLUDEALL INTERNET 10.*.*.*", "ana Ana ben cy"],
  ["so may a line that is not understood", "INCLUDE solver USER ana\nINCLUDE solver TEAM x", "ana Ana ben cy"],
  ["so may an undefined group", "INCLUDE solver USER ana\nINCLUDE solver GROUP x", "ana Ana ben cy"],
  [
    "a version's list closes nothing",
    'INCLUDE "solver VERSION=2.0" USER ana\nEXCLUDE solver:VERSION=1.0 USER ben',
    "ana Ana ben cy",
  ],
  ["but widens another", "INCLUDE solver:VERSION=2.0 USER ana\nINCLUDE solver USER ben", "ana ben"],
  ["GROUPCASEINSENSITIVE folds members", "GROUPCASEINSENSITIVE ON\nUSER_GROUP g ANA\nEXCLUDE solver GROUP g", "ben cy"],
  ["RLM ignores case", "group G ANA\nexclude SOLVER group g\nexclude solver user ben id=7", "ben cy"],
  ["MAX 0 refuses", "MAX 0 solver USER cy # for now", "ana Ana ben"],
])("knows that %s", (_, text, users) => {
  expect(served(text)).toBe(users);
});

it("touches no other vendor", () => {
  expect(judge("INCLUDEALL USER ana")("ben", { vendor: "beta" })).toBe(true);
});

it("takes a project for the scheduler's only when told", () => {
  const text = "EXCLUDE solver PROJECT x\nEXCLUDE solver noproject";
  const admitted = (projects) => ["x", "", "y"].map((project) => judge(text, { projects })("ana", { project }));
  expect([admitted(false), admitted(true)]).toEqual([
    [true, true, true],
    [false, false, true],
  ]);
});

it("lets a user's own MAX stand in for the one for all, unless it comes after it or they are exempt", () => {
  const most = (text, user) => [1, 2, 3, 4, 5, 6].findLast((seats) => judge(text)(user, { seats }));
  const flexlm = "MAX 5 solver USER ana\nMAX 2 solver USER ALL_USERS\nMAX 1 solver USER ben";
  expect(["ana", "ben", "cy"].map((user) => most(flexlm, user))).toEqual([5, 2, 2]);
  const groups = "GROUP a ana\nGROUP b ben\nMAX 4 solver GROUP a\nMAX 3 solver GROUP ALL_GROUPS";
  expect(["ana", "ben", "cy"].map((user) => most(groups, user))).toEqual([4, 3, 6]);
  expect(["ana", "ben"].map((user) => most("MAX 2 solver user *\nEXEMPT_MAX solver user ana", user))).toEqual([6, 2]);
});

it("splits a group that is too large for one list", () => {
  const names = Array.from({ length: 12_000 }, (_, index) => `u${index}`);
  const admits = judge(`GROUP g ${names.join(" ")}\nINCLUDE solver GROUP g`);
  expect([admits("u0"), admits("u11999"), admits("ana")]).toEqual([true, true, false]);
});

it("updates and deletes what an earlier import made, and touches nothing else", () => {
  const first = imported(OPTIONS_FILE, { current: imported(OPTIONS_FILE, { vendor: "ACME" }) });
  expect(read(OPTIONS_FILE, { current: first }).edits).toEqual([]);

  const include = first.rules.find(({ id }) => id.startsWith("acme.include"));
  const exclude = first.rules.find(({ id }) => id.startsWith("acme.exclude"));
  const mine = [
    { ...include, id: `${include.id}-copy` },
    { ...exclude, enabled: false },
  ];
  const current = applyEdits(
    first,
    mine.map((value) => ({ kind: "rule", id: value.id, value })),
  );
  const { edits, warnings } = read("EXCLUDE solver USER dee", { current });
  expect(edits.map(({ id, value }) => `${id.split(".", 2).join(".")} ${value?.enabled}`).sort()).toEqual([
    "acme.exclude false",
    "acme.include undefined",
    "acme.max-each undefined",
    "acme.max-group undefined",
    "acme.reserve-user undefined",
  ]);
  expect(edits.some(({ id }) => id.endsWith("-copy"))).toBe(false);
  expect(warnings).toMatchObject([{ code: "ListInUse" }]);
});

it("refuses another file, which would otherwise delete the earlier import", () => {
  for (const text of ["", "hello", DEBUG_LOG]) expect(() => read(text)).toThrow(/not an options file/);
  expect(read("# Nothing for now").edits).toEqual([]);
});

it("never refuses a job that the file would serve, and refuses the rest where it can judge every line", () => {
  const [user, feature] = [fc.constantFrom("ana", "ben", "cy"), fc.constantFrom("solver", "mesher")];
  const who = fc.oneof(
    { arbitrary: user.map((name) => `USER ${name}`), weight: 4 },
    fc.constantFrom("GROUP g", "HOST n1", "DISPLAY d1"),
  );
  const line = fc.record({
    verb: fc.constantFrom("INCLUDE", "EXCLUDE"),
    feature: fc.option(feature),
    version: fc.constantFrom("", "", "", "1"),
    who,
  });
  const job = fc.record({
    user,
    feature,
    host: fc.constantFrom("n1", "n2"),
    display: fc.constantFrom("d1", "d2"),
    version: fc.constantFrom("1", "2"),
  });
  fc.assert(
    fc.property(fc.array(line, { maxLength: 6 }), job, (lines, job) => {
      const written = lines.map(
        ({ verb, feature, version, who }) =>
          `${verb}${feature ? ` ${feature}${version && `:VERSION=${version}`}` : "ALL"} ${who}`,
      );
      const names = [`USER ${job.user}`, `HOST ${job.host}`, `DISPLAY ${job.display}`, job.user !== "cy" && "GROUP g"];
      const [includes, excludes] = ["INCLUDE", "EXCLUDE"].map((wanted) =>
        lines.filter(
          ({ verb, feature, version }) =>
            verb === wanted && (!feature || (feature === job.feature && (version || job.version) === job.version)),
        ),
      );
      const isNamed = ({ who }) => names.includes(who);
      const isServed = !excludes.some(isNamed) && (includes.length === 0 || includes.some(isNamed));
      const isAdmitted = judge(["GROUP g ana ben", ...written].join("\n"))(job.user, { feature: job.feature });
      if (isServed || !/HOST|DISPLAY|VERSION/.test(written.join())) expect(isAdmitted).toBe(isServed);
    }),
    { seed: 15, numRuns: 1_000 },
  );
});

it("knows RLM's AUTO_ROLLOVER and its USER records", () => {
  const { manager, lines, warnings } = read("AUTO_ROLLOVER weekly\nUSER admin secret all");
  expect([manager, lines.map(({ text }) => text)]).toEqual(["rlm", ["AUTO_ROLLOVER weekly", "USER"]]);
  expect(warnings.map(({ code }) => code)).toEqual(["LineNotUsed", "LineNotUsed"]);
});
