import { compilePolicy, PoolLedger, ruleSchema, seatRequestSchema } from "@usher/engine";
import { expect, test } from "vitest";
import { reviewDraft } from "../review/review.ts";
import { describeSite } from "../review/site.ts";
import { pool } from "../testing/documents.ts";
import { toDocument, toDraft } from "./rule-draft.ts";
import { fillTemplate, freeId, TEMPLATE_NAMES } from "./templates.ts";

const matlab = pool("MATLAB", { host: "cloud", total: 99, costPerSeatHour: 2 }, { host: "prepaid", total: 2 });
const pools = [pool("solver", { host: "a" }, { host: "b" }), matlab];
const draftFrom = (name, from = pools) => toDraft("rule", { ...fillTemplate(name, from), id: name });

function answersTo(name, count) {
  const policy = compilePolicy({
    rules: [ruleSchema.parse(toDocument(draftFrom(name)))],
    reservations: [],
    timeZone: "UTC",
  });
  const ledger = new PoolLedger(matlab);
  const request = seatRequestSchema.parse({ vendor: "MLM", feature: "MATLAB", user: "ana", clientHost: "n1" });
  return Array.from({ length: count }, () => ledger.admit(policy, request, 0));
}

test("prepaid first lists the prepaid servers before the metered one", () => {
  expect(toDocument(draftFrom("prepaid-first")).then[0].params.servers).toEqual(["prepaid:27000", "cloud:27000"]);
});

test("the cap makes a user's ninth job wait, not fail", () => {
  const outcomes = answersTo("cap-user-seats", 9).map((answer) => (answer.decision ?? answer).outcome);
  expect(outcomes).toEqual([...Array(8).fill("Admitted"), "NoCapacity"]);
});

test("only those that deny or keep jobs off servers start at priority 10", () => {
  const guards = ["drain-server", "shed-load", "deny-login-node", "cap-user-seats"];
  expect(TEMPLATE_NAMES.filter((name) => draftFrom(name).fields.priority === 10)).toEqual(guards);
});

test("only the drain and the denial wait to be told whom", () => {
  expect(TEMPLATE_NAMES.filter((name) => !reviewDraft(draftFrom(name), describeSite(pools), "en").saveable)).toEqual([
    "drain-server",
    "deny-login-node",
  ]);
});

test.each(TEMPLATE_NAMES)("with no inventory, %s has blanks at most", (name) => {
  const { errors } = reviewDraft(draftFrom(name, []), describeSite([]), "en");
  expect([...errors.values()].filter(({ isBlank }) => !isBlank)).toEqual([]);
});

test("an id that is taken gets the next free number", () => {
  expect(freeId("drain", new Set(["drain", "drain-2"]))).toBe("drain-3");
});
