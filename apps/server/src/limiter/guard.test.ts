import { describe, expect, it, vi } from "vitest";
import { startTestServer } from "../testing/test-server.ts";

const POOLS = [{ vendor: "MLM", feature: "MATLAB", servers: [{ host: "lic01", port: 27000, total: 100 }] }];
const job = (user) => ({ vendor: "MLM", feature: "MATLAB", user, clientHost: "login1" });
const until = (check) => vi.waitFor(check, { timeout: 20_000 });

async function enforcing(policy, more = {}) {
  const server = await startTestServer();
  const save = (body) => server.call("PUT", "/limiter/settings", { body, headers: { "If-Match": "*" } });
  await server.call("PUT", "/pools", { body: { pools: POOLS } });
  await save({ policy, enforce: true, ...more });
  const schedule = (method, path, body, signal) =>
    server.call(method, `/admissions${path}`, { as: "scheduler", body, signal });
  return { server, save, schedule, gates: server.services.limiter.gates };
}

describe("the limiter on Usher's own API", () => {
  it("refuses at max with 429 and Retry-After, each category apart, until it is switched off", async () => {
    const { server, save, schedule, gates } = await enforcing({ QUERY: { max: 1 }, OTHER: { max: 1 } });
    const parse = () => server.call("POST", "/limiter/parse", { as: "viewer", body: { text: "" } });
    gates.QUERY.claim("someone", false);
    const refused = await server.call("GET", "/pools", { as: "viewer" });
    expect([refused.status, refused.headers.get("retry-after"), refused.body.code]).toEqual([
      429,
      "1",
      "TooManyRequests",
    ]);
    expect((await parse()).status).toBe(200);
    gates.OTHER.claim("someone", false);
    expect((await parse()).status).toBe(429);
    expect((await schedule("POST", "", job("ana"))).status).toBe(201);
    expect((await server.call("POST", "/session", { as: "anyone", body: { token: "old" } })).status).toBe(401);

    await save({ policy: { QUERY: { max: 1 } } });
    expect((await server.call("GET", "/pools", { as: "viewer" })).status).toBe(200);
  });

  it("lets administrators and releases pass at max, and counts them", async () => {
    const { server, schedule, gates } = await enforcing(
      { QUERY: { max: 1 }, SUBMISSION: { max: 1 } },
      { admins: ["ops"] },
    );
    gates.QUERY.claim("someone", false);
    gates.SUBMISSION.claim("someone", false);
    expect((await schedule("POST", "", job("ana"))).status).toBe(429);
    const admitted = await schedule("POST", "", job("ops"));
    expect(admitted.status).toBe(201);
    expect((await schedule("DELETE", `/${admitted.body.id}`)).status).toBe(204);
    expect((await schedule("POST", "/jobs/slurm-main/reconcile", { running: [] })).status).toBe(200);
    expect((await server.call("GET", "/limiter/usage")).body).toMatchObject({
      QUERY: { inUse: 2 },
      SUBMISSION: { inUse: 1, refused: 1 },
    });
  });

  it("takes turns by the job's user, not by the scheduler's token", async () => {
    const { schedule, gates } = await enforcing({ SUBMISSION: { nominal: 1, throttle: 600_000 } }, { waitMs: 600_000 });
    const blocker = gates.SUBMISSION.claim("someone", false);
    const served = [];
    const calls = [];
    for (const user of ["ana", "ana", "ana", "bo"]) {
      calls.push(schedule("POST", "/batch", { requests: [job(user)] }).then(() => served.push(user)));
      await until(() => expect(gates.SUBMISSION.waiting).toBe(calls.length));
    }
    blocker.finish();
    await Promise.all(calls);
    expect(served).toEqual(["ana", "bo", "ana", "ana"]);
  });

  it.each([
    ["grants a throttled token when its time comes", { throttle: 300, waitMs: 600_000 }, 200],
    ["refuses a request that waits too long", { throttle: 600_000, waitMs: 300 }, 429],
  ])("%s", async (_name, { throttle, waitMs }, status) => {
    const { server, gates } = await enforcing({ QUERY: { nominal: 1, throttle } }, { waitMs });
    gates.QUERY.claim("someone", false);
    expect((await server.call("GET", "/pools", { as: "viewer" })).status).toBe(status);
  });

  it("gets its token back after an error, and books nothing for a caller that left the queue", async () => {
    const { server, schedule, gates } = await enforcing(
      { SUBMISSION: { nominal: 1, throttle: 600_000 } },
      { waitMs: 600_000 },
    );
    expect((await schedule("POST", "", "{")).status).toBe(400);
    expect((await schedule("POST", "", { user: 7 })).status).toBe(422);
    expect(gates.SUBMISSION.inUse).toBe(0);

    const blocker = gates.SUBMISSION.claim("someone", false);
    const leaving = new AbortController();
    const call = schedule("POST", "", job("ana"), leaving.signal).catch(() => {});
    await until(() => expect(gates.SUBMISSION.waiting).toBe(1));
    leaving.abort();
    await call;
    await until(() => expect(gates.SUBMISSION.waiting).toBe(0));
    blocker.finish();
    expect(gates.SUBMISSION.inUse).toBe(0);
    expect((await server.call("GET", "/stats")).body.pools[0].servers[0].reserved).toBe(0);
  });

  it("does not let a held dispatch sit on a token", async () => {
    const { server, schedule, gates } = await enforcing({ SUBMISSION: { max: 50 } });
    const then = [{ kind: "Throttle", params: { maxPerSecond: 1, maxHoldSeconds: 25 } }];
    await server.call("POST", "/rules/router-admission", {
      body: { id: "slow", when: { type: "allOf", items: [] }, then },
    });
    const { admissions } = (await schedule("POST", "/batch", { requests: Array(20).fill(job("ana")) })).body;
    const leaving = new AbortController();
    let started = 0;
    const calls = admissions.map(({ id }) =>
      schedule("POST", `/${id}/dispatch`, undefined, leaving.signal).then(
        () => started++,
        () => {},
      ),
    );
    await until(() => expect(started).toBeGreaterThan(1));
    expect([gates.SUBMISSION.inUse, started < 20]).toEqual([0, true]);
    leaving.abort();
    await Promise.all(calls);
  });

  it("does not let a caller who waits for seats sit on a token", async () => {
    const { server, gates } = await enforcing({ SUBMISSION: { max: 50 } });
    const body = { id: "hold", when: { type: "allOf", items: [] }, then: [{ kind: "Wait", params: {} }] };
    await server.call("POST", "/rules/router-admission", { body });
    const headers = { Prefer: "wait=60", "Idempotency-Key": "one" };
    const call = server.call("POST", "/admissions", { body: { ...job("ana"), wait: true }, headers, as: "scheduler" });
    await until(async () => expect((await server.call("GET", "/queue")).body.total).toBe(1));
    expect(gates.SUBMISSION.inUse).toBe(0);
    await server.call("DELETE", "/rules/router-admission/hold", { headers: { "If-Match": "*" } });
    expect((await call).status).toBe(201);
  });

  it("lets waiting requests through when it is switched off", async () => {
    const { server, save, gates } = await enforcing({ QUERY: { nominal: 1, throttle: 600_000 } }, { waitMs: 600_000 });
    gates.QUERY.claim("someone", false);
    const waiting = server.call("GET", "/pools", { as: "viewer" });
    await until(() => expect(gates.QUERY.waiting).toBe(1));
    await save({});
    expect((await waiting).status).toBe(200);
  });
});
