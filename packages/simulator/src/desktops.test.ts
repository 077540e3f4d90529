import { describe, expect, it } from "vitest";
import { describeCaveats } from "./caveats.ts";
import { describeComparison } from "./describe-comparison.ts";
import { layDesktops } from "./desktops.ts";
import { replayWorkload } from "./report.ts";
import { requestAt, tabulate } from "./request-table.ts";
import { selectRows } from "./rows.ts";
import { HOUR, POOLS, request, rule, START } from "./testing/scenarios.ts";
import { toWorkload } from "./workload.ts";

const MATLAB = { vendor: "MLM", feature: "MATLAB" };
const pools = [{ ...MATLAB, servers: [POOLS[0].servers[0]] }];
const conditions = { waiting: true, start: Date.parse(START), events: [], maxRetries: 3, timeZone: "UTC" };
const book = (...rules) => ({ rules, reservations: [], lists: [], pools });
const workloadOf = (requests, coverage) =>
  toWorkload({ start: START, requests, estimatedDurations: 0, missingFacts: [], coverage });
const job = (fields) => request({ durationMs: HOUR, ...fields });
const desktop = (fields) => job({ user: "bo", clientHost: "pc7", outside: true, ...fields });
const THROUGHOUT = [{ ...MATLAB, periods: [[0, 100 * HOUR]] }];

function lay(workload, checkouts, { watched = THROUGHOUT, mostSeen = [], inventory = pools } = {}) {
  return layDesktops(workload, inventory, async () => ({ checkouts: tabulate(checkouts), watched, mostSeen }));
}

async function laid(jobs, checkouts) {
  const { desktops } = await lay(workloadOf(jobs), checkouts);
  return Array.from(desktops.atMs, (_, row) => requestAt(desktops, row)).map(
    ({ user, clientHost, seats }) => `${user}@${clientHost} ${seats}`,
  );
}

const caveatsOf = (workload) => describeCaveats(replayWorkload(workload, { saved: book() }, conditions).report);

describe("laying desktops under jobs", () => {
  it("leaves out a job's own checkout, and keeps its excess and its user's desktop", async () => {
    const checkouts = [
      desktop({ user: "ana" }),
      desktop({ user: "ana", clientHost: "N1.example.com", seats: 3, atMs: 60_000 }),
      desktop({ clientHost: "n1" }),
      desktop({ user: "ana", clientHost: "n1", atMs: 5 * HOUR }),
    ];
    expect(await laid([job({ seats: 2 })], checkouts)).toEqual([
      "ana@pc7 1",
      "ana@N1.example.com 1",
      "bo@n1 1",
      "ana@n1 1",
    ]);
  });

  it("looks for a job's checkout when it ran, not when it asked", async () => {
    const own = [0, 3 * HOUR].map((atMs, seats) => desktop({ user: "ana", clientHost: "n1", atMs, seats: seats + 1 }));
    expect(await laid([job({ seats: 2, recordedWaitMs: 3 * HOUR })], own)).toEqual(["ana@n1 1"]);
  });

  it("knows the nodes of a history that names only the submit host", async () => {
    const times = [0, 2, 4].map((hours) => ({ user: "ana", atMs: hours * HOUR }));
    const checkouts = [desktop({ user: "ana" }), ...times.map((time) => desktop({ ...time, clientHost: "node9" }))];
    expect(await laid(times.map(job), checkouts)).toEqual(["ana@pc7 1"]);
  });

  it("counts no seat twice on a cluster whose nodes each show one checkout", async () => {
    const times = [0, 2, 4].map((hours) => ({ user: "ana", atMs: hours * HOUR }));
    const checkouts = times.map((time, node) => desktop({ ...time, clientHost: `node${node}` }));
    expect(await laid(times.map(job), checkouts)).toEqual([]);
  });

  it("keeps a session on the desktop that the jobs were submitted from", async () => {
    const jobs = [0, 4].map((hours) => job({ clientHost: "pc7", atMs: hours * HOUR }));
    const sessions = [2, 3, 4.25].map((hours) => desktop({ user: "ana", atMs: hours * HOUR, durationMs: HOUR / 2 }));
    const own = desktop({ user: "ana", clientHost: "node9" });
    expect(await laid(jobs, [own, ...sessions])).toEqual(Array(3).fill("ana@pc7 1"));
  });

  it("says so, and adds none to a workload that has all use", async () => {
    const once = await lay(workloadOf([job()]), [desktop()]);
    expect(caveatsOf(once)).toEqual([
      "This workload holds jobs alone, so 1 desktop checkout that polls recorded in its period was added.",
    ]);
    expect((await lay(once, [desktop()])).table.count).toBe(2);
  });

  it.each([
    ["polls at another time", { watched: [], mostSeen: [{ ...MATLAB, seats: 3 }] }],
    ["polls of a part", { watched: [{ ...MATLAB, periods: [[0, HOUR]] }], mostSeen: [{ ...MATLAB, seats: 3 }] }],
    ["the inventory", { watched: [], inventory: [{ ...MATLAB, servers: [{ ...pools[0].servers[0], consumed: 3 }] }] }],
  ])("warns that they are missing where only %s told of them", async (_, known) => {
    const workload = await lay(workloadOf([job(), job({ atMs: 9 * HOUR })]), [], known);
    expect(workload.profile.coverage.unwatched).toEqual([{ ...MATLAB, outsideSeats: 3 }]);
    expect(caveatsOf(workload)).toEqual([expect.stringMatching(/^Desktops are missing.*MLM:MATLAB \(up to 3 seats\)/)]);
  });
});

describe("leaving seats for desktops", () => {
  const leave = (seats) =>
    rule("leave", "Wait", {}, { type: "compare", fact: "poolFreeSeatsAfter", op: "lt", value: seats });
  const compared = (requests, seats) =>
    replayWorkload(workloadOf(requests), { saved: book(), draft: book(leave(seats)) }, conditions);

  it("shows who gets a seat by it, and which jobs pay", () => {
    const { report, ...source } = compared([...Array(4).fill(job()), desktop({ atMs: HOUR / 2, durationMs: 1 })], 1);
    expect(describeComparison(report)).toBe(
      "Mean wait up from 0 secs to 15 mins (1 job starts later); no change in refusals; 1 fewer desktop finds no seat",
    );
    expect(report.saved.seatlessUsers).toEqual([
      { name: "bo", requests: 1, foundNoSeat: 1, firstAtMs: HOUR / 2, lastAtMs: HOUR / 2 },
    ]);
    expect(report.saved.figures.maxWaitMs).toBe(0);
    expect(report.comparison.byUser.map(({ name }) => name)).toEqual(["ana"]);
    expect([...selectRows(source, { show: "foundNoSeat" })]).toEqual([4]);
  });

  it("shows that it stops every job where desktops hold the rest", () => {
    const { report } = compared([desktop({ seats: 2, durationMs: undefined }), job(), job()], 2);
    expect(describeComparison(report)).toBe(
      "No job starts at all; 2 more refusals; no change in desktops that find no seat",
    );
  });
});

describe("a rule that is meant for the options file", () => {
  const isUser = (...value) => ({ type: "compare", fact: "user", op: "in", value });
  const limit = (when) => rule("r", "Limit", { seats: 1 }, when);

  it.each([
    ["binds desktops where the file can say it", limit(isUser("bo", "cy")), "flexlm", 1],
    ["does not with a name of two words", limit(isUser("bo", "john doe")), "flexlm", 0],
    ["does not where it counts all but some together", limit({ type: "not", items: [isUser("cy")] }), "flexlm", 0],
    ["does not on a server that has no such file", limit(isUser("bo", "cy")), "lmx", 0],
  ])("%s", (_, meant, manager, foundNoSeat) => {
    const servers = [{ ...pools[0].servers[0], manager }];
    const saved = { ...book({ ...meant, desktops: true }), pools: [{ ...MATLAB, servers }] };
    const { report } = replayWorkload(workloadOf([desktop(), desktop()]), { saved }, conditions);
    expect(report.saved.seatlessUsers.reduce((sum, user) => sum + user.foundNoSeat, 0)).toBe(foundNoSeat);
  });
});
