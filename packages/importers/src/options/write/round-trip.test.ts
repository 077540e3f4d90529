import { compilePolicy, NO_POOL, refusalAtServer } from "@usher/engine";
import fc from "fast-check";
import { expect, it } from "vitest";
import { licenceServer } from "../testing/licence-server.ts";
import { deny, is, limit, not, pool, reserve, Site } from "../testing/site.ts";

const USERS = ["ana", "ben", "cy", "dee", "eve"];
const FEATURES = ["solver", "mesher", "cad", "cad26"];
const TOTAL = 6;

const some = (names) => fc.subarray(names, { minLength: 1 });
const maybeNot = (condition) =>
  fc.tuple(condition, fc.boolean()).map(([item, negated]) => (negated ? not(item) : item));
const ofUsers = fc.oneof(
  some(USERS).map((names) => is("user", ...names)),
  fc.constant({ ...is("user"), value: { list: "staff" } }),
);
const ofFeatures = some(FEATURES).map((names) => is("feature", ...names));
const test = maybeNot(fc.oneof(ofUsers, ofFeatures));
const items = fc.array(
  fc.oneof(
    test,
    test,
    fc.tuple(test, test).map((both) => ({ type: "anyOf", items: both })),
  ),
  { minLength: 1, maxLength: 2 },
);
const [seats, feature] = [fc.integer({ min: 1, max: 3 }), fc.constantFrom(...FEATURES)];
const document = fc.oneof(
  items.map((all) => (id) => deny(id, ...all)),
  fc.tuple(seats, fc.constantFrom("user", "all"), items).map(
    ([most, per, all]) =>
      (id) =>
        limit(id, most, per, ...all),
  ),
  fc.tuple(seats, feature, ofUsers).map(
    ([held, name, when]) =>
      (id) =>
        reserve(id, held, name, when),
  ),
);

const who = fc.constantFrom("USER ana", "USER ben", "USER cy", "GROUP g", "GROUP h");
const line = fc.oneof(
  fc.tuple(fc.constantFrom("INCLUDE", "EXCLUDE"), feature, who).map((words) => words.join(" ")),
  fc.tuple(fc.constantFrom("INCLUDEALL", "EXCLUDEALL"), who).map((words) => words.join(" ")),
  fc.tuple(fc.constantFrom("MAX", "RESERVE"), seats, feature, who).map((words) => words.join(" ")),
  fc
    .tuple(seats, feature, fc.constantFrom("USER ALL_USERS", "GROUP ALL_GROUPS"))
    .map((words) => `MAX ${words.join(" ")}`),
);
const subjectOf = (text) => text.replace(/^MAX \d/, "MAX");

const step = fc.oneof(
  fc.record({ add: document }),
  fc.record({
    pick: fc.nat(),
    change: fc.constantFrom("remove", "disable", "jobsOnly", "rewrite"),
    into: items,
    members: fc.subarray(USERS),
  }),
  fc.record({ byHand: line }),
);

const scenario = fc.record({
  isRlm: fc.boolean(),
  lines: fc.uniqueArray(line, { maxLength: 5, selector: subjectOf }),
  documents: fc.array(document, { maxLength: 4 }),
  steps: fc.array(step, { maxLength: 3 }),
  held: fc.dictionary(fc.constantFrom(...USERS), fc.nat(2)),
});

const BY_OTHER_LINES = /INCLUDE lines|ALL_GROUPS|such a line already|upper from lower/;
const KEPT = ["# Who may use what", "TIMEOUTALL 900", "EXCLUDEALL HOST kiosk"];

function newSite(isRlm) {
  const server = { manager: isRlm ? "rlm" : "flexlm", total: TOTAL };
  const draws = (name) => (name === "cad26" && !isRlm ? { draws: [{ feature: "cad", seats: 1 }] } : {});
  return new Site(FEATURES.map((name) => pool(name, server, draws(name))));
}

/** What the engine does with a desktop's checkout, in the feature's pool and in its suite's. */
function engineOf({ rules, reservations, lists, pools }, held, suites) {
  const [policy, reserving] = [{ rules }, { rules: [], reservations }].map((part) =>
    compilePolicy({ ...part, lists, timeZone: "UTC" }),
  );
  const request = (checkout) => ({
    vendor: "acme",
    clientHost: "pc7",
    groups: [],
    queue: "desktop",
    project: "",
    ...checkout,
  });
  const { servers } = pools[0];
  function servesIn(checkout) {
    const isUnder = (scope, user) =>
      policy.rulesFor(request({ ...checkout, user })).some(({ limits }) => limits.some((each) => each.scope === scope));
    const count = (scope) =>
      USERS.filter((user) => (scope.endsWith("/all") || user === checkout.user) && isUnder(scope, user)).reduce(
        (sum, user) => sum + (held[user] ?? 0),
        0,
      );
    return !refusalAtServer(policy, request(checkout), { ...NO_POOL, servers, held: { ...NO_POOL.held, count } }, 0);
  }
  return {
    serves: (checkout) =>
      [checkout.feature, suites[checkout.feature]].every((name) => !name || servesIn({ ...checkout, feature: name })),
    /** A request that fits in its own reservation passes, so this is asked only of those who have none. */
    mayTake: (checkout) => !refusalAtServer(reserving, request(checkout), { ...NO_POOL, servers }, 0),
  };
}

function expectSameDecisions(text, current, left, { isRlm, held }) {
  const suites = isRlm ? {} : { cad26: "cad" };
  // The engine must itself pass over a rule that is left out for anything but the file's other lines.
  const isWritten = ({ id }) => !left.some((each) => each.id === id && BY_OTHER_LINES.test(each.reason));
  const written = {
    ...current,
    rules: current.rules.filter(isWritten),
    reservations: current.reservations.filter(isWritten),
  };
  const [server, engine] = [licenceServer(text, { isRlm, suites }), engineOf(written, held, suites)];
  const isSuiteImported = current.rules.some(({ id }) => /^acme\.include\w*\.cad\./.test(id));
  const differences: string[] = [];
  for (const user of [...USERS, "stranger"]) {
    for (const feature of FEATURES) {
      for (const seats of [1, 2]) {
        const checkout = { user, host: "pc7", feature, seats };
        const [byFile, byRules] = [server.serves(checkout, held), engine.serves(checkout)];
        // The rule of an imported suite also lets in those on its components' lists.
        const isLenient = byRules && feature === "cad" && isSuiteImported && text.includes("INCLUDE cad26");
        if (byFile !== byRules && !isLenient) differences.push(`${user} ${seats} ${feature}: the file says ${byFile}`);
      }
      const free = TOTAL - server.reservedFrom({ user, feature });
      if (free > 0 && !engine.mayTake({ user, feature, seats: free })) differences.push(`${user} cannot take ${free}`);
      if (user === "stranger" && free < TOTAL && engine.mayTake({ user, feature, seats: Math.max(1, free + 1) }))
        differences.push(`${feature} reserves too many`);
    }
  }
  expect(differences, text).toEqual([]);
}

const essence = (site) =>
  site.documents().map(({ description: _, values, ...rest }) => ({ ...rest, values: values?.toSorted() }));

it("decides as the rules do, and loses and doubles nothing, whatever is changed on either side", () => {
  fc.assert(
    fc.property(scenario, ({ lines, documents, steps, ...world }) => {
      const inDialect = (text) =>
        world.isRlm ? text.replace("USER ALL_USERS", "user *").replace(/^MAX.*ALL_GROUPS/, "# none") : text;
      let text = `${[...KEPT, "GROUP g ana ben", "GROUP h ben dee", ...lines.map(inDialect)].join("\n")}\n`;
      const site = newSite(world.isRlm)
        .save({ id: "staff", values: USERS.slice(1) })
        .import(text);
      expect(site.export(text)).toMatchObject({ changed: false, left: [] });
      site.save(...documents.map((make, index) => make(`own${index}`)));

      function write() {
        const { text: written, left } = site.export(text);
        text = written;
        expect(text.startsWith(KEPT.join("\n"))).toBe(true);
        expectSameDecisions(text, site.current, left, world);
        expect(site.export(text)).toMatchObject({ text, changed: false, left });
        const before = essence(site);
        expect(essence(site.import(text)), text).toEqual(before);
        expect(site.export(text).text).toBe(text);

        const elsewhere = newSite(world.isRlm).import(text);
        const copy = elsewhere.export(text);
        expectSameDecisions(copy.text, elsewhere.current, copy.left, world);
        if (!text.includes("INCLUDE cad26")) expectSameDecisions(copy.text, site.current, left, world);
      }

      write();
      for (const [index, { add, pick, change, into, members, byHand }] of steps.entries()) {
        const picked = site.documents()[pick % site.documents().length];
        if (add) site.save(add(`later${index}`));
        else if (byHand) {
          if (
            text
              .split("\n")
              .some((each) => subjectOf(each).toLowerCase() === subjectOf(inDialect(byHand)).toLowerCase())
          )
            continue;
          text += `${inDialect(byHand)}\n`;
          site.import(text);
        } else if (picked.values) site.save({ ...picked, values: members });
        else if (change === "remove") site.remove(picked);
        else if (change === "disable") site.save({ ...picked, enabled: false });
        else if (change === "jobsOnly") site.save({ ...picked, desktops: false });
        else site.save({ ...picked, when: { type: "allOf", items: [is("vendor", "acme"), ...into] } });
        write();
      }
    }),
    { seed: 24, numRuns: 150 },
  );
}, 120_000);
