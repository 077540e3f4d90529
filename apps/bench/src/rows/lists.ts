import { deepStrictEqual } from "node:assert";
import { compilePolicy, decide, type FactName, type Operator, type Rule, rulesSchema } from "@usher/engine";
import { type Figure, interleave, median } from "../harness.ts";
import { makeCases, rateOf } from "../matching/cases.ts";
import type { Case } from "../matching/peer-facts.ts";
import { is, SITE, Site } from "../site.ts";
import { TIME_ZONE } from "../workloads.ts";

const RULES = 100;
const ROUNDS = 7;
const TURN_MS = 300;

/** `value` gives a list's `index`th value. The first ten are in use at the site, and the rest are not, so that both lists match alike. */
const USES: { fact: FactName; op: Operator; value(index: number): string }[] = [
  { fact: "user", op: "in", value: (index) => `user${index < 10 ? index : SITE.users + index}` },
  { fact: "clientHost", op: "matches", value: (index) => `rack${index < 10 ? index : SITE.racks + index}-*` },
  {
    fact: "clientHost",
    op: "inNetwork",
    value: (index) => (index < 10 ? `10.${index}.0.0/16` : `172.${index >> 7}.${(index & 127) * 2}.0/24`),
  },
];

function rulesUsing(fact: FactName, op: Operator): Rule[] {
  const site = new Site(5);
  const drawn = Array.from({ length: RULES }, (_, index) => {
    const listed = is(fact, op, { list: "names" });
    const items = [is("feature", "eq", site.name("feature")), index % 2 ? listed : { type: "not", items: [listed] }];
    return { id: `rule-${index}`, when: { type: "allOf", items }, then: [site.action()] };
  });
  return rulesSchema.parse(drawn);
}

export async function* run(): AsyncIterable<Figure> {
  const cases = makeCases(5_000);
  for (const { fact, op, value } of USES) {
    const rules = rulesUsing(fact, op);
    const [short, long] = [10, 10_000].map((length) => {
      const lists = [{ id: "names", values: Array.from({ length }, (_, index) => value(index)) }];
      const policy = compilePolicy({ rules, lists, timeZone: TIME_ZONE });
      return ({ request, situation, now }: Case): unknown => decide(policy, request, situation, now);
    }) as [(asked: Case) => unknown, (asked: Case) => unknown];
    deepStrictEqual(cases.map(long), cases.map(short));
    const rates = await interleave(ROUNDS, {
      short: () => rateOf(short, cases, TURN_MS),
      long: () => rateOf(long, cases, TURN_MS),
    });
    const usher = median(rates.short) / median(rates.long);
    yield {
      what: `A list of 10,000 beside one of 10, in 100 rules: ${op}`,
      usher,
      unit: "times as long",
      better: "lower",
      goal: 1.2,
    };
  }
}
