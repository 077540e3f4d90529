import { describe, expect, it } from "vitest";
import { DEBUG_LOG } from "../../testing/histories.ts";
import { OPTIONS_FILE } from "../../testing/reports.ts";
import { deny, is, limit, not, pool, reserve, Site } from "../testing/site.ts";
import { holdBack } from "./hold-back.ts";
import { linesOf } from "./lines-of.ts";
import { newlyRefused } from "./newly-refused.ts";

const said = (text) => text.split("\n").filter((line) => /^[^#]/.test(line));
const solver = is("feature", "solver");
const rlm = () => new Site([pool("solver", { manager: "rlm" })]);

describe("into an empty file", () => {
  it.each([
    ["a Deny of some", [deny("a", solver, is("user", "ana"))], ["EXCLUDE solver USER ana"]],
    ["in every feature", [deny("a", is("user", "ana"))], ["EXCLUDEALL USER ana"]],
    ["in all features but one", [deny("a", not(solver), is("user", "ana"))], ["EXCLUDE mesher USER ana"]],
    ["of all but some", [deny("a", not(is("user", "ana")))], ["INCLUDEALL USER ana"]],
    [
      "two of those, which leave only who is on both",
      [deny("a", solver, not(is("user", "ana", "ben"))), deny("b", solver, not(is("user", "ben", "cy")))],
      ["INCLUDE solver USER ben"],
    ],
    ["of everyone", [deny("a", solver)], ["INCLUDE solver USER usher_nobody", "EXCLUDE solver USER usher_nobody"]],
    [
      "a user's own MAX before the one for all",
      [
        limit("a", 4, "user", solver, not(is("user", "cy"))),
        limit("b", 2, "user", solver, is("user", "ben")),
        limit("c", 9, "all", solver, is("user", "ana")),
      ],
      ["MAX 2 solver USER ben", "MAX 6 solver USER cy", "MAX 4 solver USER ALL_USERS"],
    ],
    [
      "one group for a limit and a reservation",
      [limit("team", 3, "all", solver, is("user", "ana", "ben")), reserve("r", 2, "solver", is("user", "ben", "ana"))],
      ["GROUP usher_team ana ben", "MAX 3 solver GROUP usher_team", "RESERVE 2 solver GROUP usher_team"],
    ],
    [
      "nothing of another vendor, or that is off",
      [deny("a", is("vendor", "beta")), { ...deny("b"), enabled: false }, { ...deny("c"), desktops: false }],
      [],
    ],
  ])("writes %s", (_, documents, lines) => {
    const { text, left } = new Site().save(...documents).export("");
    expect([said(text), left]).toEqual([lines, []]);
  });

  it.each([
    ["cannot say “queue is", deny("a", is("queue", "short"))],
    ["cannot say “user matches", deny("a", { ...is("user", "guest*"), op: "matches" })],
    ["tells upper from lower", deny("a", { ...is("user", "ana"), op: "matches" })],
    ["“john doe”", deny("a", is("user", "ana", "john doe"))],
    ["“ana\nINCLUDEALL”", deny("a", is("user", "ana\nINCLUDEALL"))],
    ["“ALL_USERS”", limit("a", 1, "user", is("user", "ALL_USERS"))],
    ["“solver:VERSION=1”", deny("a", is("feature", "solver:VERSION=1"))],
    ["no group of everyone", limit("a", 1, "all", solver)],
    ["several servers", reserve("a", 1, "shared", is("user", "ana"))],
  ])("leaves out a rule, saying: %s", (reason, document) => {
    const shared = pool("shared");
    shared.servers.push({ ...shared.servers[0], host: "lic2" });
    const { text, left } = new Site([pool("solver"), shared]).save(document).export("");
    expect([text, left]).toMatchObject(["", [{ id: "a", reason: expect.stringContaining(reason) }]]);
  });

  it("writes RLM's MAX for all users only where the file has one", () => {
    expect(
      rlm()
        .save(limit("a", 1, "user"))
        .export("").left,
    ).toMatchObject([{ id: "a" }]);
    const file = "MAX 3 solver user *\n";
    expect(
      said(
        rlm()
          .import(file)
          .save(limit("a", 1, "user"))
          .export(file).text,
      ),
    ).toEqual(["MAX 1 solver user *"]);
  });

  it("keeps the lines of a large group within RLM's length", () => {
    const values = Array.from({ length: 10_000 }, (_, index) => `u${index}`);
    const lines = said(
      rlm()
        .save({ id: "all", values }, deny("a", { ...is("user"), value: { list: "all" } }))
        .export("").text,
    );
    expect(lines.pop()).toBe("EXCLUDEALL group usher_all");
    expect(lines.flatMap((line) => line.split(" ").slice(2)).sort()).toEqual(values.sort());
    expect(Math.max(...lines.map(({ length }) => length))).toBeLessThan(1_024);
  });

  it("shows one rule's lines for the vendors that it reaches", () => {
    const pools = [pool("solver"), { ...pool("cad"), vendor: "beta" }];
    expect(linesOf(deny("a", is("user", "ana")), { pools, lists: [] }, "en")).toEqual([
      { vendors: ["acme", "beta"], lines: ["EXCLUDEALL USER ana"] },
    ]);
    expect(linesOf(deny("a", solver, is("queue", "x")), { pools, lists: [] }, "en")).toMatchObject([
      { vendors: ["acme"], lines: [] },
    ]);
  });
});

describe("into a file that was imported", () => {
  const saved = `\uFEFF${OPTIONS_FILE.replace("EXCLUDE solver USER", "exclude solver USER").replaceAll("\n", "\r\n").trimEnd()}`;

  it("changes nothing, however the file was saved, and adds to it in its own line endings", () => {
    const site = new Site().import(saved);
    expect(site.export(saved)).toMatchObject({ text: saved, changed: false, left: [] });
    const { text } = site.save(deny("a", is("user", "eve"))).export(saved);
    expect(text.startsWith(`${saved}\r\n# Usher`) && text.endsWith("\r\nEXCLUDEALL USER eve\r\n")).toBe(true);
  });

  it("follows a changed list and a changed limit, and drops a deleted rule's line but not its comment", () => {
    const file = OPTIONS_FILE.replace("USER cy", "USER cy # left in May");
    const site = new Site().import(file);
    site.save({ ...site.find("acme.group"), values: ["ana", "ben", "eve"] });
    site.save({ ...site.find("acme.max-group"), then: [{ kind: "Limit", params: { seats: 5 } }] });
    const { text } = site.remove(site.find("acme.exclude")).export(file);
    expect(said(text)).toEqual([
      ...["GROUP design ana \\", "  ben", "GROUP design eve", "INCLUDE solver GROUP design", "EXCLUDEALL HOST kiosk"],
      ...["RESERVE 2 mesher USER dee", "MAX 1 mesher USER ALL_USERS", "TIMEOUTALL 900", "MAX 5 solver GROUP design"],
    ]);
    expect(text).toContain("\n# left in May\n");
  });

  it("asks for an import of lines that are new, changed by hand, or imported before they could bind desktops", () => {
    const unknown = (lines) => expect.objectContaining({ lines });
    expect(() => new Site().export("TIMEOUTALL 900\nEXCLUDE solver USER ana")).toThrow(unknown([2]));
    const site = new Site().import(OPTIONS_FILE).save(limit("a", 2, "user", is("user", "eve")));
    expect(() => site.export(OPTIONS_FILE.replace("design cy", "design cy eve"))).toThrow(unknown([2, 4]));
    const edited = site.export(OPTIONS_FILE).text.replace("MAX 2 solver USER eve", "MAX 3 solver USER eve");
    expect(() => site.export(edited)).toThrow(/Import the file/);
    expect(site.read(edited).warnings).toContainEqual(expect.objectContaining({ code: "Overlap" }));
    const { desktops: _, ...old } = new Site().import("EXCLUDEALL USER ana").find("acme.exclude");
    expect(() => new Site().save(old).export("EXCLUDEALL USER ana")).toThrow(unknown([1]));
  });

  it("narrows an INCLUDE list by excluding, and not at all where a host is on it", () => {
    const only = deny("a", solver, not(is("user", "ana", "eve")));
    expect(said(new Site().import(OPTIONS_FILE).save(only).export(OPTIONS_FILE).text).at(-1)).toBe(
      "EXCLUDE solver USER ben",
    );
    expect(new Site().save(only).export("INCLUDE solver HOST n1\n")).toMatchObject({
      changed: false,
      left: [{ id: "a" }],
    });
  });

  it("defines no group that a MAX for ALL_GROUPS would limit", () => {
    const file = "GROUP g ana ben\nMAX 1 mesher GROUP ALL_GROUPS\n";
    const many = is("user", "a", "b", "c", "d");
    const { text, left } = new Site()
      .import(file)
      .save(deny("a", many), reserve("r", 1, "solver", many))
      .export(file);
    expect([text.includes("usher_"), left]).toMatchObject([false, [{ id: "r" }]]);
  });

  it("leaves its lines where they are when a setting is added below, and clear of a stray backslash", () => {
    const site = new Site().save(deny("a", is("user", "ana")));
    const { text } = site.export("NOLOG IN \\");
    expect(text).toMatch(/^NOLOG IN \\\n\n# Usher/);
    expect(site.export(`${text}TIMEOUTALL 900\n`).changed).toBe(false);
  });

  it("refuses another kind of file", () => {
    expect(() => new Site().export(DEBUG_LOG)).toThrow(/not an options file/);
  });
});

it("names the recent users who would be newly refused, or held below what they used", () => {
  const recent = ["ana", "ben", "cy", "dee"].map((user) => ({ user, feature: "solver", seats: 3 }));
  const after =
    "GROUP g ana ben cy\nINCLUDE solver GROUP g\nEXCLUDEALL USER ana\nMAX 3 solver USER cy\nMAX 2 solver USER ALL_USERS";
  const found = newlyRefused(["EXCLUDE solver USER ana", after], recent, {
    vendor: "acme",
    current: new Site().current,
  });
  expect(found.map(({ user, limit }) => [user, limit])).toEqual([
    ["ben", 2],
    ["dee", undefined],
  ]);
});

it("holds back passwords, and puts them and the file's own bytes in again", () => {
  const bytes = Buffer.from("# f\xfcr alle\r\nUSER admin s\xe9cret all\r\n#USER old:hunter2:all\r\nNOLOG in", "latin1");
  const held = holdBack(bytes, { encoding: "windows-1252" });
  expect(held.text).toBe("# für alle\r\nUSER withheld 2\r\n# USER withheld 3\r\nNOLOG in");
  const written = Buffer.from(
    held.restore(
      rlm()
        .save(deny("a", is("user", "ana")))
        .export(held.text).text,
    ),
  );
  expect(written.subarray(0, bytes.length)).toEqual(bytes);
  expect(written.toString()).toMatch(/EXCLUDEALL user ana\r\n$/);
  expect(() => held.restore("EXCLUDEALL user müller")).toThrow(/UTF-8/);
  const marked = Buffer.from("\uFEFFUSER admin secret all\n# 設計\n");
  const again = holdBack(marked);
  expect([again.text, Buffer.from(again.restore(again.text))]).toEqual(["USER withheld 1\n# 設計\n", marked]);
});
