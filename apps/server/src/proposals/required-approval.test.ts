import { expect, it } from "vitest";
import { check, ifMatch, pool, put, RULES, reservation, rule } from "../policy/testing/documents.ts";
import { startTestServer } from "../testing/test-server.ts";

const COLLECTIONS = [
  [RULES, "rule", rule],
  ["/reservations", "reservation", reservation],
  ["/lists", "list", (id, fields = {}) => ({ id, values: ["ana"], ...fields })],
  ["/checks", "check", check],
];

/** For each route that writes the policy, a call that would change it. */
const WRITES = Object.fromEntries([
  ...COLLECTIONS.flatMap(([path, , make]) => [
    [`POST ${path}`, make("new")],
    [`PUT ${path}/{id}`, make("1", { description: "changed" })],
    [`DELETE ${path}/{id}`, undefined],
  ]),
  ["PUT /pools", { pools: [pool()] }],
  ["DELETE /samples", undefined],
  ["POST /edits", { edits: [put("rule", rule("new"))] }],
  ["POST /history/{revision}/restore", undefined],
  ["PUT /policy", { lists: [] }],
  ["POST /proposals/{id}/apply", undefined],
]);

/** Every path parameter is 1, which names a document of each kind, a revision and a proposal. */
async function startSite() {
  const server = await startTestServer({ demo: true, requireApproval: true });
  const edits = COLLECTIONS.map(([, kind, make]) => put(kind, make("1")));
  await server.call("POST", "/edits?override=setting up", { body: { edits } });
  await server.call("POST", "/proposals", { body: { title: "Unapproved", edits: [put("rule", rule("new"))] } });
  const send = (operation, body, as, query = "") => {
    const [method, path] = operation.split(" ");
    return server.call(method, path.replaceAll(/\{\w+\}/g, "1") + query, { body, as, headers: ifMatch("*") });
  };
  return { ...server, send };
}

it("no route of the OpenAPI document gets around required approval", async () => {
  const { call, send, services } = await startSite();
  const operations = Object.entries((await call("GET", "/openapi.json")).body.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { parameters }]) => ({
      name: `${method.toUpperCase()} ${path.replace("/api/v1", "")}`,
      takesOverride: parameters.some(({ name }) => name === "override"),
    })),
  );
  const writes = operations.filter(({ takesOverride }) => takesOverride).map(({ name }) => name);
  expect(writes.toSorted()).toEqual(Object.keys(WRITES).sort());

  for (const name of writes) {
    for (const [as, query] of [
      ["editor", "?override=please"],
      ["admin", ""],
    ]) {
      expect((await send(name, WRITES[name], as, query)).body.code, `${name} as ${as}`).toBe("NeedsApproval");
    }
  }
  const others = operations.map(({ name }) => name).filter((name) => !name.startsWith("GET") && !writes.includes(name));
  for (const name of others) {
    for (const body of [undefined, rule("new"), WRITES["POST /edits"], WRITES["PUT /pools"]])
      await send(name, body, "admin");
  }
  expect(services.policy.current().revision).toBe(2);
}, 120_000);

it.each(Object.keys(WRITES))("an admin's reason lets %s through, and history records it", async (name) => {
  const { call, send } = await startSite();
  await send(name, WRITES[name], "admin", "?override=outage");
  expect((await call("GET", "/history/3")).body.override).toMatchObject({ reason: "outage", unapproved: true });
});
