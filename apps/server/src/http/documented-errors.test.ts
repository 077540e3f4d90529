import { expect, it } from "vitest";
import { startTestServer } from "../testing/test-server.ts";

const BAD_BODIES = [undefined, "{", [], { unknown: 1 }];

it("every route answers bad input with a problem whose status it documents", async () => {
  const { call } = await startTestServer({ demo: true });
  await call("POST", "/proposals", {
    body: { title: "t", edits: [{ kind: "list", id: "l", value: { id: "l", values: [] } }] },
  });
  const misfits = [];
  for (const [template, methods] of Object.entries((await call("GET", "/openapi.json")).body.paths)) {
    if (!template.startsWith("/api/v1")) continue;
    const paths = new Set(["1", "no-such"].map((id) => template.replace("/api/v1", "").replaceAll(/\{\w+\}/g, id)));
    for (const [method, { responses }] of Object.entries(methods)) {
      for (const path of paths) {
        for (const body of method === "get" ? [undefined] : BAD_BODIES) {
          const answer = await call(method.toUpperCase(), path, { body });
          const fits = answer.status in responses && answer.status < 500 && answer.status !== 412;
          if (answer.status >= 400 && !(fits && answer.body.code))
            misfits.push(`${method} ${path}: ${answer.status} ${answer.body.code}`);
        }
      }
    }
  }
  expect([...new Set(misfits)]).toEqual([]);
}, 120_000);
