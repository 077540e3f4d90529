import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MINUTE_MS, poolLabel, poolsSchema, ruleSchema } from "@usher/engine";
import { finishedRun, HOUR, packWorkload, START, save } from "@usher/server/testing/fixtures.ts";
import { scratchDir } from "@usher/server/testing/scratch.ts";
import { startTestServer } from "@usher/server/testing/test-server.ts";
import fc from "fast-check";
import { expect, it, vi } from "vitest";
import { simulateFiles } from "../simulate/simulate-files.ts";

const pools = poolsSchema.parse([
  {
    vendor: "MLM",
    feature: "MATLAB",
    servers: [
      { host: "prepaid", port: 1, total: 2 },
      { host: "metered", port: 1, total: 2, costPerSeatHour: 1.5 },
    ],
  },
  { vendor: "MLM", feature: "Simulink", servers: [{ host: "metered", port: 1, total: 2, costPerSeatHour: 4 }] },
]);

const rule = (id, kind, params, [fact, op, value]) =>
  ruleSchema.parse({ id, when: { type: "compare", fact, op, value }, then: [{ kind, params }] });

const RULES = [
  rule("no-eve", "Deny", {}, ["user", "eq", "eve"]),
  rule("cap", "Limit", { seats: 2, per: "user" }, ["vendor", "eq", "MLM"]),
  rule("leave-one", "Wait", {}, ["poolFreeSeatsAfter", "lt", 1]),
  rule("pace", "Throttle", { maxPerSecond: 1 }, ["feature", "eq", "MATLAB"]),
];

/** A job of one or two licences, or a desktop. Some are too large, give up, or name a pool that nobody has. */
const demand = fc.record({
  features: fc.constantFrom(["MATLAB"], ["MATLAB"], ["Simulink"], ["MATLAB", "Simulink"], ["MATLAB", "lost"], ["lost"]),
  outside: fc.constantFrom(false, false, true),
  user: fc.constantFrom("ana", "bo", "eve"),
  project: fc.constantFrom("apollo", "vega"),
  atMs: fc.nat(12).map((step) => step * 20 * MINUTE_MS),
  durationMs: fc.constantFrom(10 * MINUTE_MS, HOUR, 30 * HOUR),
  seats: fc.constantFrom(1, 1, 2, 3),
  giveUpMs: fc.constantFrom(undefined, undefined, 0, HOUR),
});

const sum = (values) => values.reduce((total, value) => total + value, 0);
const near = (value) => expect.closeTo(value, 3);
const nearAll = (figures) => Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, near(value)]));

function readCsv(text) {
  const [header, ...lines] = text.trim().split("\r\n");
  const names = header.split(",");
  return lines.map((line) => Object.fromEntries(line.split(",").map((cell, at) => [names[at], cell])));
}

/** The totals as the manual defines them, from an export's rows alone. */
function totalsOfExport(rows) {
  const isAdmitted = ({ outcome }) => outcome === "Admitted";
  const [ofJobs, outside] = ["false", "true"].map((flag) => rows.filter((row) => row.outside === flag));
  const jobs = [...new Map(ofJobs.map((row) => [row.job, row])).values()];
  const ended = (outcome, among = jobs) => among.filter((row) => row.outcome === outcome).length;
  const waits = Float64Array.from(ofJobs.filter(isAdmitted), (row) => Number(row.waitedMs)).sort();
  const seatHours = (among) => sum(among.filter(isAdmitted).map((row) => (row.seats * row.durationMs) / HOUR));
  return {
    requests: rows.length,
    figures: nearAll({
      cost: sum(rows.map((row) => Number(row.cost))),
      meanWaitMs: sum(waits) / (waits.length || 1),
      p95WaitMs: waits[Math.ceil(waits.length * 0.95) - 1] ?? 0,
      maxWaitMs: waits.at(-1) ?? 0,
      unserved: ended("NoCapacity", ofJobs),
    }),
    jobs: {
      asked: jobs.length,
      started: ended("Admitted"),
      waited: jobs.filter((row) => isAdmitted(row) && row.waitedMs > 0).length,
      neverStarted: jobs.length - ended("Admitted"),
      unserved: ended("NoCapacity"),
      denied: ended("PolicyDenied"),
      unknownPool: ended("UnknownPool"),
    },
    outside: {
      requests: outside.length,
      foundNoSeat: outside.filter((row) => !isAdmitted(row) || row.waitMs > 0).length,
      seatHours: near(seatHours(outside)),
    },
    seatHours: near(seatHours(rows)),
  };
}

function asUsage({ jobs, figures, outside, seatHours }) {
  const waitOrNull = (ms) => (jobs.started === 0 && jobs.asked > 0 ? null : near(ms));
  return {
    jobs: jobs.started,
    waited: jobs.waited,
    unserved: jobs.unserved,
    denied: jobs.denied,
    ...(jobs.asked > 0 && { meanWaitMs: waitOrNull(figures.meanWaitMs), maxWaitMs: waitOrNull(figures.maxWaitMs) }),
    ...nearAll({ cost: figures.cost, seatHours, outsideSeatHours: outside.seatHours }),
    foundNoSeat: outside.foundNoSeat,
  };
}

async function fromCommandLine(scenario) {
  const [input, csv] = ["scenario.json", "rows.csv"].map((name) => join(scratchDir(), name));
  writeFileSync(input, JSON.stringify(scenario));
  const printed = [];
  for (const name of ["error", "log"]) vi.spyOn(console, name).mockImplementation(() => {});
  // Each run of the command listens to it.
  process.stdout.setMaxListeners(0);
  vi.spyOn(process.stdout, "write").mockImplementation((text) => printed.push(text) > 0);
  await simulateFiles([input], { json: true, csv }).finally(vi.restoreAllMocks);
  return { summary: JSON.parse(printed.join("")).summary, csv: readFileSync(csv, "utf8") };
}

it("gives the same figures in every place, with each request counted or named as left out", {
  timeout: 300_000,
}, async () => {
  const server = await startTestServer();
  const get = async (path) => (await server.call("GET", path)).body;
  const post = async (path, body) => (await server.call("POST", path, { body })).body;

  async function check(demands, rules) {
    const requests = demands.flatMap(({ features, ...fields }, at) =>
      features.map((feature) => ({ ...fields, vendor: "MLM", feature, clientHost: "n1", job: `job${at}` })),
    );
    const scenario = { start: START, timeZone: "UTC", waiting: true, pools, rules, reservations: [], requests };
    const packed = await packWorkload({ start: START, requests, estimatedDurations: 0, missingFacts: [] });
    const origin = { name: "drawn", source: "import", createdBy: "test" };
    const { id: workloadId } = await server.services.simulation.workloads.add(origin, packed, "en");

    await save(server, { pools, rules: [] });
    const edits = rules.map((value) => ({ kind: "rule", id: value.id, value }));
    const compared = (await post("/compare", { workloadId, edits })).run.report;
    await save(server, { pools, rules });
    const { id, report } = await finishedRun(server, { workloadId });
    const { summary } = await post("/simulate", scenario);

    const csv = await get(`/runs/${id}/export`);
    const rows = readCsv(csv);
    expect(rows).toHaveLength(requests.length);
    expect(summary).toMatchObject(totalsOfExport(rows));
    for (const pool of summary.pools)
      expect(pool).toMatchObject(totalsOfExport(rows.filter((row) => row.feature === pool.feature)));
    expect(sum(summary.pools.map((pool) => pool.requests))).toBe(requests.length);
    expect(sum(summary.refusals.map(({ count }) => count))).toBe(summary.jobs.neverStarted);

    const { figures, jobs, outside, seatHours, pools: byPool, unknownPools } = summary;
    for (const side of [report.saved, compared.draft, (await get(`/runs/${id}/export?format=json`)).report.saved])
      expect(side).toMatchObject({ figures, jobs, outside, seatHours, pools: byPool, unknownPools });
    const { refused, admitted } = compared.comparison.changes;
    expect(refused - admitted).toBe(jobs.neverStarted - compared.saved.jobs.neverStarted);

    const command = await fromCommandLine(scenario);
    expect(command.summary).toEqual(summary);
    expect(readCsv(command.csv)).toEqual(rows);

    const lost = requests.some(({ feature }) => feature === "lost") ? ["MLM:lost"] : [];
    const usage = await get(`/usage?run=${id}`);
    expect(usage.total).toMatchObject(asUsage(summary));
    for (const pool of byPool.filter(({ feature }) => feature !== "lost"))
      expect(usage.by.pool.find(({ name }) => name === poolLabel(pool))).toMatchObject(asUsage(pool));
    expect(usage.unknownPools).toEqual(lost);
    const usageRows = readCsv(await get(`/usage/export?run=${id}&by=user`));
    expect(sum(usageRows.map((row) => Number(row.jobs)))).toBe(jobs.started);

    const question = { vendor: "MLM", feature: "MATLAB", target: { percentile: 95, waitMs: HOUR } };
    const advice = await post(`/advice/seats?workload=${workloadId}`, question);
    expect(advice.curve.find(({ seats }) => seats === 2).figures).toEqual(nearAll(figures));
    expect(advice.unknownPools.map(poolLabel)).toEqual(lost);
  }

  await fc.assert(
    fc.asyncProperty(fc.array(demand, { minLength: 1, maxLength: 25, size: "max" }), fc.subarray(RULES), check),
    {
      seed: 1,
      numRuns: 15,
      endOnFailure: true,
    },
  );
});
