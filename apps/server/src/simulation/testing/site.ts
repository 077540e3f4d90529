import { HOUR_MS, poolsSchema, ruleSchema } from "@usher/engine";
import { expect, vi } from "vitest";
import { saveSections } from "../../policy/testing/save-sections.ts";
import { startTestServer } from "../../testing/test-server.ts";

export const START = "2027-03-01T00:00:00Z";
export const HOUR = HOUR_MS;

export const POOLS = poolsSchema.parse([
  {
    vendor: "MLM",
    feature: "MATLAB",
    servers: [
      { host: "prepaid", port: 1, total: 4, consumed: 3 },
      { host: "metered", port: 1, total: 4, costPerSeatHour: 2 },
    ],
  },
]);

export const request = (fields = {}) => ({
  vendor: "MLM",
  feature: "MATLAB",
  user: "ana",
  clientHost: "n1",
  ...fields,
});

export const denying = (id, user) =>
  ruleSchema.parse({
    id,
    when: { type: "allOf", items: [{ type: "compare", fact: "user", op: "eq", value: user }] },
    then: [{ kind: "Deny", params: {} }],
  });

export const save = (server, sections) => saveSections(server.services.policy, sections);

/** A server with one pool, and one rule that denies the user eve. */
export async function startSite(settings = {}) {
  const server = await startTestServer(settings);
  await save(server, { pools: POOLS, rules: [denying("no-eve", "eve")] });
  return server;
}

export function untilState(server, id, state) {
  return vi.waitFor(
    async () => {
      const { body } = await server.call("GET", `/runs/${id}`);
      expect(body.state).toBe(state);
      return body;
    },
    { timeout: 90_000, interval: 50 },
  );
}

export async function finishedRun(server, settings) {
  const { status, body } = await server.call("POST", "/runs", { body: settings });
  expect(status).toBe(202);
  return untilState(server, body.id, "done");
}
