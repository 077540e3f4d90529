import { LIMITS, MINUTE_MS } from "@usher/engine";
import { scenarioSchema, simulate } from "@usher/simulator";
import { expect, test } from "vitest";
import { reviewDraft } from "../review/review.ts";
import { describeSite } from "../review/site.ts";
import { pool } from "../testing/documents.ts";
import { freeId } from "./free-id.ts";
import { toDocument, toDraft } from "./rule-draft.ts";
import { fillTemplate, TEMPLATE_NAMES } from "./templates.ts";

const matlab = pool("MATLAB", { host: "cloud", total: 18, costPerSeatHour: 2 }, { host: "prepaid", total: 2 });
const pools = [pool("solver", { host: "a" }, { host: "b" }), matlab];
const draftFrom = (name, from = pools) => toDraft("rule", { ...fillTemplate(name, from), id: name });

/** The minutes that each job waits, from noon on, if each runs for an hour. */
function waitsUnder(name, jobs, amount) {
  const template = fillTemplate(name, pools);
  for (const item of template.when.items) item.value ??= amount;
  const job = { vendor: "MLM", feature: "MATLAB", user: "ana", clientHost: "n1", durationMs: 60 * MINUTE_MS };
  const scenario = scenarioSchema.parse({
    rules: [toDocument(toDraft("rule", { ...template, id: name }))],
    pools,
    start: "2027-03-01T12:00:00Z",
    waiting: true,
    requests: jobs.map((fields) => ({ ...job, ...fields })),
  });
  return simulate(scenario, { timeZone: "UTC" }).results.map(({ waitedMs }) => waitedMs / MINUTE_MS);
}

test("prepaid first lists the prepaid servers before the metered one", () => {
  expect(toDocument(draftFrom("prepaid-first")).then[0].params.servers).toEqual(["prepaid:27000", "cloud:27000"]);
});

test.each([
  ["cap-user-seats", [{ seats: 8 }, {}, { user: "bo" }], [0, 60, 0]],
  ["leave-for-desktops", [{ seats: 18 }, {}], [0, 60]],
  ["big-jobs-at-night", [{ seats: 5 }, { seats: 4 }], [360, 0]],
  ["metered-after-15-minutes", [{ seats: 2 }, {}], [0, 15]],
  [
    "fair-shares",
    [{ seats: 18 }, { seats: 2, durationMs: 600 * MINUTE_MS }, { seats: 18 }, { seats: 5, project: "b" }],
    [0, 0, 120, 60],
  ],
])("%s makes the right jobs wait", (name, jobs, waits) => {
  expect(waitsUnder(name, jobs)).toEqual(waits);
});

const LATER = { atMs: 30 * MINUTE_MS };
const LAST_DAY = { atMs: 30 * 24 * 60 * MINUTE_MS };

test.each([
  ["metered-budget", [{ seats: 10 }, { seats: 2 }, LATER], [0, 0, 30]],
  ["project-budget", [{ seats: 10 }, { seats: 2 }, LATER, { ...LATER, project: "b" }], [0, 0, 30, 0]],
  ["user-quota", [{ seats: 9 }, LAST_DAY, { ...LAST_DAY, user: "bo" }], [0, 720, 0]],
])("%s makes the right jobs wait once its amount is spent", (name, jobs, waits) => {
  expect(waitsUnder(name, jobs, 9)).toEqual(waits);
});

test("all but those that only spread or pace jobs start at priority 10", () => {
  const plain = ["prepaid-first", "spread-evenly", "spread-by-size", "pace-burst"];
  expect(TEMPLATE_NAMES.filter((name) => draftFrom(name).values.priority !== 10)).toEqual(plain);
});

test("only the drain, the denial, the group's cap and the budgets wait to be told whom or how much", () => {
  const unfinished = TEMPLATE_NAMES.filter((name) => !reviewDraft(draftFrom(name), describeSite(pools), "en").edits);
  expect(unfinished).toEqual([
    "drain-server",
    "deny-login-node",
    "cap-group",
    "metered-budget",
    "project-budget",
    "user-quota",
  ]);
});

test.each(TEMPLATE_NAMES)("with no inventory, %s has blanks at most", (name) => {
  const { errors } = reviewDraft(draftFrom(name, []), describeSite([]), "en");
  expect([...errors.values()].filter(({ isBlank }) => !isBlank)).toEqual([]);
});

test("an id that is taken gets the next free number, and a copy of the longest id still fits", () => {
  expect(freeId("drain", new Set(["drain", "drain-2"]))).toBe("drain-3");
  const longest = "a".repeat(LIMITS.idLength);
  expect(freeId(longest, new Set([`${longest.slice(5)}-copy`]), "-copy")).toBe(`${longest.slice(7)}-copy-2`);
});
