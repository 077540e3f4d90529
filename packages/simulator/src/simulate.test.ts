import { describe, expect, it } from "vitest";
import decisions from "./fixtures/decisions.json";
import { run } from "./testing/scenarios.ts";

describe("the model-labelled decision cases", () => {
  it.each(decisions.cases)("$name", ({ scenario, results }) => {
    expect(run(scenario).results).toMatchObject(results);
    expect(run({ ...scenario, explain: true }).results).toMatchObject(results);
  });
});
