import { describe, expect, it } from "vitest";
import { LMSTAT_HEADER, lmstat, RLMSTAT, section, users } from "../testing/reports.ts";
import { UNKNOWN_HOST } from "./locate-servers.ts";
import { parseInventory } from "./parse-status.ts";

const counts = (text) =>
  parseInventory(text).pools.flatMap(({ vendor, feature, servers }) =>
    servers.map((s) => `${vendor}:${feature} ${s.host}:${s.port} ${s.consumed}/${s.total}${s.healthy ? "" : " down"}`),
  );
const codes = (text) => parseInventory(text).warnings.map(({ code }) => code);
const memberDown = (text, host) =>
  text.replace(`${host}: license server UP v11.19.0`, `${host}: Cannot connect to license server system. (-15,570)`);

describe("lmstat", () => {
  it("reads the singular wording", () => {
    const text = lmstat("Users of solver:  (Total of 1 license issued;  Total of 1 license in use)");
    expect(parseInventory(text)).toMatchObject({
      pools: [{ vendor: "acme", feature: "solver", servers: [{ total: 1, consumed: 1, manager: "flexlm" }] }],
      warnings: [],
    });
  });

  it("reads checkouts with spaces in the display, but takes the counts from the Users line", () => {
    const text = lmstat(`${users("layout", 10, 7)}
    ana n01 n01:0 Layout Editor (v3.1) (lic1/27000 201), start Mon 2/28 9:05, 3 licenses
    bo n02 /dev/tty (v3.1) (lic1/27000 202), start Mon 2/28 9:06 (linger: 0 / 86400)`);
    expect(counts(text)).toEqual(["acme:layout lic1:27000 7/10"]);
    expect(parseInventory(text).checkouts).toMatchObject([
      { user: "ana", host: "n01", seats: 3, server: "lic1:27000" },
      { user: "bo", host: "n02", seats: 1 },
    ]);
  });

  it("does not count reservations twice, nor queued requests at all", () => {
    const text = lmstat(`${users("solver", 10, 5)}
    ana n01 n01 (v1.0) (lic1/27000 12), start Tue 2/29 9:05
	4 RESERVATIONs for GROUP tapeout (lic1/27000)
    hal n08 n08 (v1.0) (lic1/27000 13) queued for 1 license`);
    expect(counts(text)).toEqual(["acme:solver lic1:27000 5/10"]);
    expect(parseInventory(text)).toMatchObject({ checkouts: [{ user: "ana" }], warnings: [] });
  });

  it("reports an uncounted feature as such, and makes no pool of it", () => {
    const inventory = parseInventory(lmstat("Users of viewer:  (Uncounted, node-locked)"));
    expect(inventory).toMatchObject({
      pools: [],
      uncounted: [{ feature: "viewer" }],
      warnings: [{ code: "Uncounted" }],
    });
  });

  it("makes two servers of two ports on one host", () => {
    const text = lmstat(users("solver", 4, 4), "2100@lic1") + section("2200@lic1", users("solver", 6, 1));
    expect(parseInventory(text).pools).toHaveLength(1);
    expect(counts(text)).toEqual(["acme:solver lic1:2100 4/4", "acme:solver lic1:2200 1/6"]);
  });

  it("counts a triad once, and as healthy for as long as two members are up", () => {
    const text = lmstat(users("solver", 4, 1), "2100@a,2100@b,2100@c");
    expect(parseInventory(text).pools[0].servers).toMatchObject([{ triad: ["a:2100", "b:2100", "c:2100"] }]);
    expect(counts(text + section("2100@b,2100@c,2100@a", users("solver", 4, 1)))).toEqual(["acme:solver a:2100 1/4"]);
    expect(counts(memberDown(text, "a"))).toEqual(["acme:solver a:2100 1/4"]);
    expect(codes(memberDown(text, "a"))).toEqual(["TriadMemberDown"]);
    expect(counts(memberDown(memberDown(text, "a"), "b"))).toEqual(["acme:solver a:2100 1/4 down"]);
  });

  it.each([
    ["Fri 12/31 23:00", "2027-12-31T23:00"],
    ["Tue 2/29 9:00", "2028-02-29T09:00"],
  ])("takes the year of a checkout on %s from the report", (start, expected) => {
    const text = lmstat(`${users("solver", 1, 1)} ana n01 n01 (v1.0) (lic1/27000 1), start ${start}`);
    expect(parseInventory(text).checkouts[0].start).toBe(expected);
  });

  it("leaves the vendor null where several daemons could own a feature", () => {
    const features = `${users("idle", 2, 0)}${users("busy", 2, 1)}  "busy" v1.0, vendor: beta, expiry: 1-jan-0`;
    const text = lmstat(features, "27000@lic1", "acme: UP v11.19.0\n beta: UP v11.19.0");
    expect(counts(text)).toEqual(["null:idle lic1:27000 0/2", "beta:busy lic1:27000 1/2"]);
    expect(codes(text)).toEqual(["UnknownVendor"]);
  });

  it("gives features to the daemon listed just above them", () => {
    const text = lmstat(`${users("a", 1, 0)}\n beta: UP v11.19.0\nFeature usage info:\n${users("b", 2, 0)}`);
    expect(counts(text)).toEqual(["acme:a lic1:27000 0/1", "beta:b lic1:27000 0/2"]);
  });

  it("does not add up a feature that is listed twice", () => {
    expect(counts(lmstat(users("solver", 8, 2).repeat(2)))).toEqual(["acme:solver lic1:27000 2/8"]);
  });

  it("never reads a failure as nothing in use", () => {
    const daemonDown = lmstat(
      "Users of solver: Cannot get users of solver: No such feature exists. (-5,222)\n" +
        "Users of mesher:  (Error: 4 licenses, unsupported by licensed server)",
      "27000@lic1",
      "acme: The desired vendor daemon is down. (-97,121)",
    );
    expect(counts(daemonDown)).toEqual([]);
    expect(codes(daemonDown)).toEqual(["VendorDown", "FeatureError", "FeatureError"]);

    const down = `${LMSTAT_HEADER}License server status: 27000@lic2\nlmgrd is not running: Server is down. (-96,7)`;
    expect(parseInventory(down)).toMatchObject({
      pools: [],
      servers: [{ host: "lic2", problem: "Server is down. (-96,7)" }],
    });
  });

  it("does not blame a server for the failure of the next", () => {
    const text = `${lmstat(users("solver", 8, 2))}Error getting status: Cannot connect to license server system. (-15,570)`;
    expect(counts(text)).toEqual(["acme:solver lic1:27000 2/8"]);
    expect(codes(text)).toContain("ServerDown");
  });

  it("takes a server that the text does not name from the options", () => {
    const text = users("solver", 8, 2);
    expect(parseInventory(text).pools[0].servers[0].host).toBe(UNKNOWN_HOST);
    expect(codes(text)).toContain("UnknownServer");
    expect(parseInventory(text, { server: { host: "lic9", port: 1 } }).pools[0].servers).toMatchObject([
      { host: "lic9", port: 1 },
    ]);
  });

  it("lists the lines that it does not understand", () => {
    const text = `${users("solver", 8, 2)}\r\nwhat is this\r\nUsers of odd:  (Total of many)`;
    const listed = parseInventory(text).warnings.filter(({ code }) => code === "LineNotUnderstood");
    expect(listed).toMatchObject([{ line: 3, text: "what is this" }, { line: 4 }]);
  });

  it("does not give the details below a damaged line to the feature above it", () => {
    const text = lmstat(`${users("solver", 8, 2)}sers of x: (Total of 1 lic\n"x" v1.0, vendor: beta`);
    expect(counts(text)).toEqual(["acme:solver lic1:27000 2/8"]);
  });

  it("counts the warnings that it has no room to list", () => {
    const { warnings } = parseInventory(lmstat("noise\n".repeat(1_200)));
    expect(warnings.at(-1).message).toMatch(/^200 more/);
  });

  it.each(["", "Dear all,\nNote: the server is down.", '{"pools": []}'])("says that %j is no report", (text) => {
    expect(() => parseInventory(text)).toThrow(/not a status report/);
    expect(() => parseInventory(text, { locale: "ja" })).toThrow(/ステータスレポート/);
  });
});

describe("rlmstat", () => {
  it("reads each product as a feature of the rlm port, and understands every line", () => {
    expect(counts(RLMSTAT)).toEqual(["flow:cfd rlm1:5053 2/10", "flow:cfd-post rlm1:5053 3/3"]);
    expect(codes(RLMSTAT)).toEqual(["VendorDown", "Uncounted"]);
    expect(parseInventory(RLMSTAT).checkouts).toMatchObject([
      { user: "ana", host: "n01", seats: 2, start: "2027-12-31T23:00" },
    ]);
  });

  it("adds up the pools of one product", () => {
    expect(counts(RLMSTAT.replace("cfd-post v1.0", "cfd v2.0"))).toEqual(["flow:cfd rlm1:5053 5/13"]);
  });

  it("reads a failure to connect as a server that is down", () => {
    const text =
      'Error connecting to "rlm" server\nConnection attempted to host: "rlm2" on port 5053\nConnection refused at server (-111)';
    expect(parseInventory(text).servers).toMatchObject([
      { host: "rlm2", problem: "Connection refused at server (-111)" },
    ]);
  });

  it("reads both managers' reports from one text", () => {
    expect(counts(lmstat(users("solver", 1, 0)) + RLMSTAT)).toHaveLength(3);
  });
});
