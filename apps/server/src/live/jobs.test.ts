import type { PoolName } from "@usher/engine";
import { expect, it } from "vitest";
import { describeOnBothDatabases } from "../testing/databases.ts";
import { startTestServer } from "../testing/test-server.ts";
import { HOUR, job, poolOf, startSite } from "./testing/site.ts";

describeOnBothDatabases("a scheduler's jobs", (database) => {
  it("refuses a requeued job whose seats another has taken, and survives a restart and a repeated release", async () => {
    const site = await startSite(database, poolOf([2]));
    await site.run({ seats: 2, job: job("7") });
    await site.hook("DELETE", "/jobs/slurm/7?attempt=0");
    await site.run({ seats: 2, job: job("8") });
    expect((await site.admit({ seats: 2, job: job("7", 1) })).status).toBe(409);
    await site.restart();
    expect((await site.seats()).consumed).toBe(2);
    for (const _ of ["first", "repeated"]) expect((await site.hook("DELETE", "/jobs/slurm/8")).status).toBe(204);
    expect(await site.seats()).toMatchObject({ consumed: 0, reserved: 0, free: 2 });
  });

  it("gives a new attempt the seats of the old one, and ignores the old one's late calls", async () => {
    const site = await startSite(database, poolOf([2]));
    await site.run({ seats: 2, job: job("12[3]") });
    const id = await site.run({ seats: 2, job: job("12[3]", 1) });
    expect(await site.admit({ seats: 2, job: job("12[3]") })).toMatchObject({
      status: 409,
      body: { code: "Superseded" },
    });
    await site.hook("DELETE", "/jobs/slurm/12%5B3%5D?attempt=0");
    expect((await site.hook("GET", "/jobs/slurm/12%5B3%5D")).body.admissions).toMatchObject([{ id, state: "started" }]);
    expect((await site.hook("GET", "/jobs/lsf/12%5B3%5D")).body.admissions).toEqual([]);
  });

  it("decides afresh only the part of a repeated batch that is no longer held", async () => {
    const site = await startSite(database, poolOf([1]), poolOf([1], "Simulink"));
    const ask = async () => (await site.batch([{}, { feature: "Simulink" }], { job: job("1") })).body.admissions;
    const first = await ask();
    expect(await ask()).toEqual(first);
    await site.release(first[0].id);
    const again = await ask();
    expect(again[0].id).not.toBe(first[0].id);
    expect(again[1]).toEqual(first[1]);
    expect((await site.hook("GET", "/jobs/slurm/1")).body.admissions).toEqual(again);
  });

  it("releases the jobs that their scheduler no longer lists, except one that has only just started", async () => {
    const site = await startSite(database, poolOf([10]));
    for (const tag of [job("running"), job("gone"), { ...job("gone"), scheduler: "lsf" }, undefined])
      await site.run({ job: tag });
    site.clock.now += 100 * HOUR;
    await site.run({ job: job("new") });
    const { body } = await site.hook("POST", "/jobs/slurm/reconcile", { body: { running: ["running"] } });
    expect(body).toEqual({ released: ["gone"] });
    expect((await site.seats()).consumed).toBe(4);
  });

  it("resolves a scheduler's licence names to the closest pools", async () => {
    const other = (feature: string) => ({ ...poolOf([1], feature), vendor: "acme" });
    const site = await startSite(
      database,
      poolOf([1]),
      poolOf([1], "solver"),
      other("solver"),
      poolOf([1], "Cfd"),
      other("cfd"),
    );
    const names = ["matlab", "mlm_solver", "acme:solver", "solver", "cfd", "__proto__"];
    const { licences } = (await site.hook("POST", "/resolve", { body: { names } })).body;
    expect(
      licences.map(({ pools }: { pools: PoolName[] }) => pools.map((pool) => `${pool.vendor}:${pool.feature}`)),
    ).toEqual([["MLM:MATLAB"], ["MLM:solver"], ["acme:solver"], ["MLM:solver", "acme:solver"], ["acme:cfd"], []]);
  });

  it("does not take a real job's licence for a sample pool's", async () => {
    const { call } = await startTestServer({ ...(await database.create()), demo: true });
    const { body } = await call("POST", "/admissions/resolve", { body: { names: ["matlab", "sample_matlab"] } });
    expect(body.licences).toMatchObject([{ pools: [] }, { pools: [{ vendor: "sample", feature: "MATLAB" }] }]);
  });
});
