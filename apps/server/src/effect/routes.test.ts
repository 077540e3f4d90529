import { describe, expect, it } from "vitest";
import { denying, finishedRun, HOUR, request, save, startSite } from "../simulation/testing/site.ts";
import { addWorkload } from "./testing/workload.ts";

const is = (fact, op, value) => ({ type: "compare", fact, op, value });
const adding = (rule) => ({ kind: "rule", id: rule.id, value: rule });
const REQUESTS = [
  ...["ana", "ana", "ana", "Hana", "Hana", "bo"].map((user) => ({ user, groups: ["eng", user] })),
  { user: "bo", outside: true },
].map((fields, index) => request({ ...fields, atMs: index * HOUR, durationMs: HOUR / 2 }));

async function startWithWorkload() {
  const server = await startSite();
  const workloadId = await addWorkload(server, REQUESTS, ["queue"]);
  const post = (path, body) => server.call("POST", path, { body: { workloadId, ...body }, as: "viewer" });
  return { server, workloadId, post };
}

describe("POST /effect", { timeout: 120_000 }, () => {
  it("says that there has been no traffic, and then follows it", async () => {
    const server = await startSite();
    const effect = async () =>
      (await server.call("POST", "/effect", { body: { edits: [adding(denying("a", "ana"))] } })).body;
    expect(await effect()).toMatchObject({ workload: null, matched: 0, refused: 0, before: { cost: 0 }, pools: [] });
    expect((await server.call("GET", "/workloads/recent/values?fact=user")).body).toEqual({ values: [] });
    await server.call("POST", "/admissions", { body: request() });
    expect(await effect()).toMatchObject({ workload: { requests: 1 }, matched: 1, refused: 1 });
    expect((await server.call("GET", "/workloads/recent/values?fact=user")).body.values).toEqual([
      { value: "ana", requests: 1 },
    ]);
    expect((await server.call("GET", "/workloads")).body.workloads).toEqual([]);
  });

  it("refuses invalid edits at their place, with traffic or without", async () => {
    const { post } = await startWithWorkload();
    for (const workloadId of [{}, { workloadId: undefined }]) {
      for (const when of [is("user", "eq", 7), is("user", "in", { list: "gone" })]) {
        const { status, body } = await post("/effect", {
          ...workloadId,
          edits: [adding({ ...denying("a", "b"), when })],
        });
        expect([status, body.errors[0].path]).toEqual([422, expect.stringMatching(/^edits\.0\.value\.when\.value/)]);
      }
    }
    expect((await post("/effect", { workloadId: "gone", edits: [] })).status).toBe(404);
  });

  it("turns desktops away only under a rule that binds them, and names their users", async () => {
    const { post } = await startWithWorkload();
    const effect = async (desktops) =>
      (await post("/effect", { edits: [adding({ ...denying("a", "bo"), desktops })] })).body;
    expect(await effect(undefined)).toMatchObject({ matched: 1, refused: 1, desktops: { lostSeat: 0 } });
    expect(await effect(true)).toMatchObject({ desktops: { lostSeat: 1 }, users: { lostSeat: { names: ["bo"] } } });
  });

  it("compares with the rules that are saved now", async () => {
    const { server, post } = await startWithWorkload();
    const edits = [adding(denying("a", "ana"))];
    expect((await post("/effect", { edits })).body.refused).toBe(3);
    await save(server, { rules: [denying("b", "ana")] });
    expect((await post("/effect", { edits })).body).toMatchObject({ matched: 3, refused: 0 });
  });

  it("agrees with the rows of the same run, and counts the matches of its focus alone", async () => {
    const { server, workloadId, post } = await startWithWorkload();
    const edits = [adding(denying("a", "ana")), adding(denying("b", "bo"))];
    expect((await post("/effect", { edits })).body).toMatchObject({ matched: 4, refused: 4 });
    const focus = { kind: "rule", id: "a" };
    expect((await post("/effect", { edits, focus })).body).toMatchObject({ matched: 3, refused: 4 });
    const { id } = await finishedRun(server, { workloadId, edits });
    const total = async (query) => (await server.call("GET", `/runs/${id}/rows?source=jobs&${query}`)).body.total;
    expect([await total("rule=a"), await total("change=refused"), await total("change=later")]).toEqual([3, 4, 0]);
  });
});

it("lists a fact's values, the commonest first", { timeout: 120_000 }, async () => {
  const { server, workloadId } = await startWithWorkload();
  const get = (query) => server.call("GET", `/workloads/${workloadId}/values?${query}`, { as: "viewer" });
  expect((await get("fact=user&search=AN")).body.values).toEqual([
    { value: "ana", requests: 3 },
    { value: "Hana", requests: 2 },
  ]);
  expect((await get("fact=userGroups&limit=1")).body.values).toEqual([{ value: "eng", requests: 6 }]);
  expect((await get("fact=project")).body.values).toEqual([]);
  expect((await get("fact=seatsRequested")).status).toBe(422);
  expect((await server.call("GET", "/workloads/gone/values?fact=user")).status).toBe(404);
});

it("counts each condition, and flags the names that no request had", { timeout: 120_000 }, async () => {
  const { post } = await startWithWorkload();
  const { body } = await post("/effect/counts", {
    edits: [{ kind: "list", id: "team", value: { id: "team", values: ["bo", "zed"] } }],
    conditions: [is("user", "eq", "hana"), is("user", "in", { list: "team" }), is("queue", "eq", "long")],
  });
  expect(body.counts).toEqual([
    { jobs: 0, desktops: 0, unseen: [{ value: "hana", nearMiss: "Hana" }] },
    { jobs: 1, desktops: 1, unseen: [{ value: "zed" }] },
    { jobs: 0, desktops: 0, unseen: [] },
  ]);
});
