import { scenarioSchema, tabulate } from "@usher/simulator";
import { describe, expect, it } from "vitest";
import { readScenario } from "./read-scenario.ts";
import { request } from "./testing/site.ts";

const AWKWARD = ['"requests":[', "a\\\\", '],{"', "日本語", "requests"];
const requests = Array.from({ length: 12_000 }, (_, index) =>
  request({ atMs: index, user: AWKWARD[index % AWKWARD.length], groups: ["x,y", "]"], project: "p".repeat(40) }),
);
const read = (text) => readScenario(Buffer.from(text), "en");

function problemOf(text) {
  try {
    read(text);
  } catch (error) {
    return { status: error.status, detail: error.message, ...error.members };
  }
}

describe("a scenario that is large enough to be read in slices", { timeout: 60_000 }, () => {
  const scenario = { source: { requests: [1, 2] }, warnings: "requests", events: [], requests, maxRetries: 7 };
  const whole = tabulate(scenarioSchema.parse(scenario).requests);

  it.each([
    ["compact", JSON.stringify(scenario)],
    ["indented, with a byte-order mark", `\uFEFF${JSON.stringify(scenario, null, "\t").replaceAll("\n", "\r\n")}`],
    ["with an escaped key", JSON.stringify(scenario).replace('[],"requests"', '[],"\\u0072equests"')],
  ])("reads as it would whole: %s", (_how, text) => {
    const { table, settings } = read(text);
    expect(table).toEqual(whole);
    expect(settings.maxRetries).toBe(7);
  });

  it("names a bad request by its place in the whole", () => {
    const text = JSON.stringify({ requests: requests.with(9001, request({ seats: "two" })) });
    expect(problemOf(text)).toMatchObject({ status: 422, errors: [{ path: "requests.9001.seats" }] });
  });

  it.each([
    ["a comma after the last request", (text) => text.replace(/]}$/, ",]}")],
    ["a missing comma", (text) => text.replace('},{"vendor"', '}{"vendor"')],
    ["the wrong bracket", (text) => text.replace(/]}$/, "}}")],
    ["an early end", (text) => text.slice(0, -500)],
    ["text after the end", (text) => `${text}x`],
  ])("is malformed with %s", (_fault, spoil) => {
    expect(problemOf(spoil(JSON.stringify({ requests })))).toMatchObject({ status: 400 });
  });
});
