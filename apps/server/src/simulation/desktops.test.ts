import { ruleSchema } from "@usher/engine";
import { describe, expect, it } from "vitest";
import { statusReport } from "../imports/testing/status-report.ts";
import { addSolver } from "../polling/testing/inventory.ts";
import { startTestServer } from "../testing/test-server.ts";
import { finishedRun, HOUR, request, START } from "./testing/site.ts";
import { packWorkload } from "./workload-codec.ts";

const solver = (fields) => request({ vendor: "acme", feature: "solver", ...fields });

async function startPolledSite() {
  const clock = { now: Date.parse(START) + 9 * HOUR };
  const server = await startTestServer({ now: () => clock.now });
  await addSolver(server, [{ host: "lic1", port: 27000, total: 3 }]);
  async function poll(...holders) {
    const lines = holders.map(
      (holder, at) => `    ${holder} /dev/tty (v1.0) (lic1/27000 ${at + 1}), start Mon 3/1 9:00\n`,
    );
    const body = statusReport("27000@lic1", { solver: [3, holders.length, lines.join("")] });
    expect((await server.call("POST", "/polls?staleAfter=7200", { body })).status).toBe(200);
  }
  return { server, clock, poll };
}

describe("a stored workload of jobs", { timeout: 120_000 }, () => {
  it("is replayed over the desktops of its period, or says that they are missing", async () => {
    const { server, clock, poll } = await startPolledSite();
    async function add(atMs) {
      const requests = ["ana", "cy"].map((user) => solver({ user, atMs, durationMs: HOUR }));
      const packed = await packWorkload({ start: START, requests, estimatedDurations: 0, missingFacts: [] });
      const origin = { name: "jobs", source: "import", createdBy: "test" };
      return { workloadId: (await server.services.simulation.workloads.add(origin, packed, "en")).id };
    }
    const [polled, unpolled] = [await add(9 * HOUR), await add(0)];
    expect((await finishedRun(server, polled)).report.saved.jobs.waited).toBe(0);

    await poll("ana n1", "bo pc7", "di pc8");
    clock.now += HOUR;
    await poll();
    const { id, report } = await finishedRun(server, polled);
    expect(report.workload).toMatchObject({ requests: 4, laidDesktops: 2 });
    expect(report.saved).toMatchObject({ jobs: { asked: 2, waited: 1 }, outside: { requests: 2, seatHours: 2 } });

    const get = async (path) => (await server.call("GET", `/runs/${id}/${path}`)).body;
    expect((await get("rows?source=desktops")).rows.map((row) => row.request.user).sort()).toEqual(["bo", "di"]);
    expect((await get("explanation?index=3")).story.steps.map(({ step }) => step)).toEqual([
      "asked",
      "admitted",
      "ended",
    ]);
    const queued = (await get("export?show=waited")).split("\r\n")[1];
    expect(queued).toMatch(/,cy,.*,Admitted,lic1:27000,3600000,.*,false,2027-03-01T10:00:00.000Z,0$/);
    expect((await server.call("GET", `/usage?run=${id}`)).body.total.outsideSeatHours).toBe(2);

    expect((await finishedRun(server, unpolled)).report.workload.coverage.unwatched).toEqual([
      { vendor: "acme", feature: "solver", outsideSeats: 3 },
    ]);
  });
});

describe("a dry run", { timeout: 120_000 }, () => {
  it("counts the jobs and desktops that hold seats now under a draft's limit", async () => {
    const { server, poll } = await startPolledSite();
    await poll("ana pc7");
    expect((await server.call("POST", "/admissions", { body: solver() })).status).toBe(201);
    const { pool } = (await server.call("GET", "/simulate/pool?vendor=acme&feature=solver")).body;
    expect(pool.servers).toMatchObject([{ consumed: 1, reserved: 1 }]);

    const then = [{ kind: "Limit", params: { seats: 2, per: "user" } }];
    const edits = [
      { kind: "rule", id: "cap", value: ruleSchema.parse({ id: "cap", when: { type: "allOf", items: [] }, then }) },
    ];
    async function outcomes(fields) {
      const body = { edits, requests: [solver(), solver({ user: "bo" })], ...fields };
      return (await server.call("POST", "/simulate", { body })).body.results.map(
        ({ outcome, ruleId }) => ruleId ?? outcome,
      );
    }
    expect(await outcomes({})).toEqual(["cap", "Admitted"]);
    expect(await outcomes({ pools: [pool], heldNow: true })).toEqual(["cap", "Admitted"]);
    expect(await outcomes({ pools: [pool] })).toEqual(["Admitted", "NoCapacity"]);
    const emptied = { ...pool, servers: [{ ...pool.servers[0], consumed: 0, reserved: 0 }] };
    expect(await outcomes({ pools: [emptied], heldNow: true })).toEqual(["Admitted", "Admitted"]);
  });
});
