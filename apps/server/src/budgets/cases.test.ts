import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { startTestServer } from "../testing/test-server.ts";

const file = new URL("../../../../packages/simulator/src/fixtures/seats.json", import.meta.url);
const { cases } = JSON.parse(readFileSync(file, "utf8"));

it("answers the model-labelled cases of desktops, draws and budgets through the API", async () => {
  const { call } = await startTestServer();
  expect(cases.map(({ needs }) => needs)).toEqual(expect.arrayContaining(["outside", "draws", "budgets"]));
  for (const { name, scenario, results } of cases) {
    for (const explain of [false, true]) {
      const { body } = await call("POST", "/simulate", { body: { ...scenario, explain } });
      expect.soft(body, name).toMatchObject({ results });
    }
  }
});
