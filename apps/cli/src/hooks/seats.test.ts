import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { atEnd } from "@usher/server/testing/scratch.ts";
import { beforeAll, describe, expect, it } from "vitest";
import { readSettings } from "./hook-settings.ts";
import { CheckStatus, checkSubmission, releaseSeats, seatRequests, takeSeats } from "./seats.ts";
import { deny, type HookSite, startHookSite } from "./testing/hook-site.ts";

const MATLAB = { vendor: "MLM", feature: "MATLAB", seats: 1 };
const OWNER = { user: "root", clientHost: "localhost", queue: "", project: "" };
const REQUESTER = { ...OWNER, user: "ana", groups: [] };
const JOB = { id: "7", attempt: 0 };

describe("taking a job's seats, at a site that starts jobs when Usher is away", () => {
  let site: HookSite;
  beforeAll(async () => {
    site = await startHookSite("slurm");
  });
  const settings = (change = {}) => ({
    ...readSettings(`${site.dir}/hooks.json`),
    whenUnreachable: "start",
    ...change,
  });
  const take = (change, seats = [MATLAB], requester = REQUESTER, job = JOB) =>
    takeSeats(settings(change), { ...job, requests: seatRequests(seats, requester) });

  async function serve(listener) {
    const server = createServer(listener).listen(0, "127.0.0.1");
    await once(server, "listening");
    atEnd(() => server.close().closeAllConnections());
    return `http://127.0.0.1:${server.address().port}`;
  }

  it("counts silence and a proxy's error page as Usher being away", async () => {
    const silent = await serve(() => {});
    const proxy = await serve((_request, response) => response.writeHead(502).end("<h1>Bad gateway</h1>"));
    for (const url of [silent, proxy]) {
      expect(await take({ url, timeoutSeconds: 0.3 })).toEqual({ variables: [] });
      expect(await checkSubmission(settings({ url, submitTimeoutSeconds: 0.3 }), OWNER, [[MATLAB]], [""])).toBe(
        CheckStatus.unchecked,
      );
    }
  });

  it("does not start a job because the token is wrong or the request is invalid", async () => {
    writeFileSync(`${site.dir}/wrong-token`, "wrong");
    expect((await take({ tokenFile: `${site.dir}/wrong-token` })).refusal.status).toBe(401);
    expect((await take({}, [MATLAB], { ...REQUESTER, project: "p".repeat(2000) })).refusal.status).toBe(422);
  });

  it("makes a job wait, and raises no alarm before its last try, when a rule needs an address that could not be looked up", async () => {
    const lost = { ...REQUESTER, clientHost: "login9", clientAddress: undefined };
    await site.addRule("guests", [["clientHost", "inNetwork", "192.0.2.0/24"]], deny("No guests"));
    expect((await take({}, [MATLAB], lost)).refusal.code).toBe("AddressUnknown");
    expect(site.log()).not.toContain("cannot start");
    await site.deleteRule("guests");
    expect((await take({}, [MATLAB], lost)).variables).toHaveLength(1);
    await releaseSeats(settings(), JOB);
  });

  it("waits out a 429", async () => {
    const save = (body) => site.usher.call("PUT", "/limiter/settings", { body, headers: { "If-Match": "*" } });
    await save({ policy: { SUBMISSION: { max: 1 } }, enforce: true });
    const gate = site.usher.services.limiter.gates.SUBMISSION;
    const blocker = gate.claim("someone", false);
    expect((await take({ timeoutSeconds: 3 })).refusal.status).toBe(429);
    const refusals = gate.refused;
    const patient = take();
    await expect.poll(() => gate.refused).toBeGreaterThan(refusals);
    blocker.finish();
    expect((await patient).variables).toHaveLength(1);
    await save({});
    await releaseSeats(settings(), JOB);
  });

  it("does not let a late release take the next attempt's seats", async () => {
    const next = { ...JOB, attempt: 1 };
    await take({}, [MATLAB], REQUESTER, next);
    await releaseSeats(settings(), JOB);
    expect(await site.seatsInUse()).toBe(1);
    await releaseSeats(settings(), next);
  });

  it("asks again after a deferred dispatch, and waits with no seats when time runs out", async () => {
    await site.addRule("slow", [["project", "eq", "slow"]], {
      kind: "Throttle",
      params: { maxPerSecond: 1, maxHoldSeconds: 0 },
    });
    const requester = { ...REQUESTER, project: "slow" };
    expect((await take({}, [MATLAB, MATLAB], requester)).variables).toEqual([
      "MLM_LICENSE_FILE=27000@lic01.example.com",
    ]);
    await releaseSeats(settings(), JOB);
    expect((await take({ timeoutSeconds: 2.5 }, Array(4).fill(MATLAB), requester)).refusal.code).toBe(
      "ThrottleDeferred",
    );
    expect(await site.seatsInUse()).toBe(0);
  });
});
