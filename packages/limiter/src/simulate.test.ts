import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  buildWorkload,
  parsePolicy,
  resolvePolicy,
  runTokenScenario,
  simulateTokens,
  summariseTokens,
  TokenGate,
  tokensInUse,
  WORKLOAD_KINDS,
} from "./index.ts";

const policyOf = (text) => resolvePolicy(parsePolicy(text).stated);
const ask = (user, atMs = 0, durationMs = 10_000, category = "QUERY") => ({ user, atMs, durationMs, category });
const many = (count, ...request) => Array.from({ length: count }, () => ask(...request));
const grants = (text, requests, cluster) =>
  simulateTokens(policyOf(text), requests, cluster).map((result) => result.grantedAtMs ?? "refused");

describe("granting tokens", () => {
  it("grants at once below nominal, then one each throttle, and none at max", () => {
    expect(grants("QUERY[max=4 nominal=2 throttle=100]", many(5, "ana"))).toEqual([0, 0, 100, 200, 10_000]);
  });

  it("refuses whoever arrives at max, and takes a token back before the arrivals of that instant", () => {
    expect(grants("QUERY[max=1]", [ask("ana", 0, 50), ask("bo", 49), ask("cy", 50)])).toEqual([0, "refused", 50]);
  });

  it("keeps the categories apart, and answers in input order", () => {
    expect(grants("QUERY[max=1]", [ask("bo", 5), ask("ana"), ask("bo", 5, 1, "OTHER")])).toEqual(["refused", 0, 5]);
  });

  it("lets root and administrators pass max, and counts their tokens", () => {
    const requests = [ask("root"), ask("ops"), ask("ops"), ask("ana", 1)];
    expect(grants("QUERY[max=2]", requests, { admins: ["ops"] })).toEqual([0, 0, 0, "refused"]);
  });

  it("counts the throttle from the last grant to an ordinary user", () => {
    expect(grants("QUERY[nominal=1 throttle=100]", [ask("ana"), ask("root", 90), ask("bo", 95)])).toEqual([0, 90, 100]);
  });

  it("lets users take turns", () => {
    expect(grants("QUERY[nominal=1 throttle=10]", [...many(4, "ana"), ask("bo", 1)])).toEqual([0, 10, 30, 40, 20]);
  });

  it("serves the queue at once when the count falls below nominal", () => {
    expect(grants("QUERY[nominal=1 throttle=1000]", many(3, "ana", 0, 20))).toEqual([0, 20, 40]);
  });

  it("refuses a request that has waited waitMs", () => {
    expect(grants("QUERY[nominal=1 throttle=100]", many(3, "ana"), { waitMs: 150 })).toEqual([0, 100, "refused"]);
    expect(grants("QUERY[nominal=1 throttle=15000]", many(2, "ana", 0, 20_000))).toEqual([0, "refused"]);
  });

  it("tries again as often as the client is told to", () => {
    const requests = [ask("ana", 0, 250), ask("bo")];
    expect(grants("QUERY[max=1]", requests, { retries: 2, retryDelayMs: 100 })).toEqual([0, "refused"]);
    expect(grants("QUERY[max=1]", requests, { retries: 3, retryDelayMs: 100 })).toEqual([0, 300]);
  });

  it("shares nominal and the rate among daemons, but not max", () => {
    const granted = grants("QUERY[max=5 nominal=2 throttle=100]", many(6, "ana"), { daemons: 2 });
    expect(granted.toSorted((a, b) => a - b)).toEqual([0, 0, 200, 200, 400, 10_000]);
    expect(grants("QUERY[max=2 nominal=1]", many(3, "ana"), { daemons: 3 })).toEqual([0, 0, "refused"]);
  });

  it("forgets a request that is withdrawn, and keeps its count across new settings", () => {
    const granted = [];
    const settings = (nominal) => ({ limits: { max: 9, nominal, throttle: 1000 }, waitMs: 5000 });
    const gate = new TokenGate(settings(1), 1, {
      granted: (ticket) => granted.push(ticket.subject),
      refused: () => {},
    });
    const [, second] = ["a", "b", "c", "d"].map((name) => gate.request(name, name, false, 0));
    gate.finish(second);
    gate.finish(second);
    gate.configure(settings(2));
    gate.advance(1);
    expect([granted, gate.inUse, gate.waiting, gate.nextDueAt]).toEqual([["a", "c"], 2, 1, 1001]);
  });
});

describe("whatever the traffic", () => {
  const int = (min, max) => fc.integer({ min, max });
  const limits = fc
    .tuple(int(1, 4), int(0, 4), int(1, 30))
    .map(([nominal, extra, throttle]) => ({ nominal, max: nominal + extra, throttle }));
  const traffic = fc.array(
    fc
      .tuple(fc.constantFrom("ana", "ana", "bo", "cy", "root"), int(0, 100), int(1, 80))
      .map((request) => ask(...request)),
    { maxLength: 60, size: "max" },
  );

  it("ordinary users never take the count past max", () => {
    const cluster = fc.record({
      daemons: int(1, 4),
      retries: int(0, 3),
      retryDelayMs: int(0, 40),
      waitMs: int(0, 200),
    });
    fc.assert(
      fc.property(limits, traffic, cluster, (QUERY, requests, options) => {
        const held = simulateTokens({ ...policyOf(""), QUERY }, requests, options)
          .map((result, index) => ({ ...requests[index], from: result.grantedAtMs }))
          .filter(({ from }) => from !== undefined);
        for (const { from: now } of held.filter(({ user }) => user !== "root")) {
          // Root may have arrived later in the same instant.
          const inUse = held.filter(
            ({ user, from, durationMs }) => (user === "root" ? from < now : from <= now) && now < from + durationMs,
          );
          expect(inUse.length).toBeLessThanOrEqual(QUERY.max);
        }
      }),
      { seed: 4, numRuns: 300 },
    );
  });

  it("no waiting user is passed over twice by the same user", () => {
    fc.assert(
      fc.property(limits, traffic, (given, requests) => {
        const waiting = new Map();
        const holding = new Set();
        const passedBy = new Map();
        const leave = ({ user }) => {
          waiting.set(user, waiting.get(user) - 1);
          if (waiting.get(user) === 0) passedBy.delete(user);
        };
        const gate = new TokenGate({ limits: given, waitMs: 90 }, 1, {
          refused: leave,
          granted(ticket, now) {
            holding.add({ ticket, until: now + ticket.subject.durationMs });
            leave(ticket);
            passedBy.delete(ticket.user);
            for (const [user, count] of waiting) {
              if (count === 0 || user === ticket.user || ticket.user === "root") continue;
              expect(passedBy.get(user) ?? []).not.toContain(ticket.user);
              passedBy.set(user, [...(passedBy.get(user) ?? []), ticket.user]);
            }
          },
        });
        for (let now = 0; now <= 300; now++) {
          for (const { ticket, until } of holding) if (until === now) gate.finish(ticket);
          gate.advance(now);
          for (const request of requests.filter(({ atMs }) => atMs === now)) {
            waiting.set(request.user, (waiting.get(request.user) ?? 0) + 1);
            gate.request(request, request.user, request.user === "root", now);
          }
        }
        expect([gate.inUse, gate.waiting]).toEqual([0, 0]);
      }),
      { seed: 5, numRuns: 200 },
    );
  });
});

describe("summaries and workloads", () => {
  it("tallies waits and refusals for each user, and the peak of each step", () => {
    const requests = [...many(2, "ana", 0, 250), ask("bo", 150)];
    const results = simulateTokens(policyOf("QUERY[max=2 nominal=1 throttle=100]"), requests);
    expect(summariseTokens(requests, results).users).toEqual([
      { user: "ana", requests: 2, refused: 0, meanWaitMs: 50, longestWaitMs: 100 },
      { user: "bo", requests: 1, refused: 1, meanWaitMs: 0, longestWaitMs: 0 },
    ]);
    expect(tokensInUse(requests, results, 100)).toEqual([1, 2, 2, 1, 0]);
  });

  it.each(WORKLOAD_KINDS)("%s drives the default policy to its max", (kind) => {
    const requests = buildWorkload(kind);
    const peak = Math.max(...tokensInUse(requests, simulateTokens(policyOf(""), requests), 100));
    if (kind === "adminsPastMax") expect(peak).toBeGreaterThan(100);
    else expect(peak).toBe(100);
  });

  it("names the place of a mistake in a scenario", () => {
    const pathOf = (input) => runTokenScenario({ text: "", requests: [], ...input }).errors[0].path;
    expect(pathOf({ requests: [ask("ana", -1)] })).toBe("requests.0.atMs");
    expect(pathOf({ text: "QUERY[" })).toBe("text");
    expect(pathOf({ retries: 10_000, requests: many(10_000, "ana") })).toBe("retries");
  });
});
