import { type Action, type Condition, DEFAULT_PRIORITY, groupBy, LIMITS, RULE_SET, type Rule } from "@usher/engine";
import type { Made } from "./made.ts";
import type { Effect, Restriction, Statement } from "./options-file.ts";
import { anyOf, compare, type Dialect, type People, type Purpose } from "./people.ts";

/** A Deny ends the pass, so it goes before the SendTo rules that would end it first. */
const IMPORTED_PRIORITY = DEFAULT_PRIORITY / 10;

const FOR_DESKTOPS = { enabled: true, desktops: true };

const not = (items: Condition[]): Condition[] => (items.length > 0 ? [{ type: "not", items }] : []);

/** Makes lists, rules and reservations of a file's lines. None of them refuses a job that the file would serve. */
export class Translation {
  readonly #made: Made;
  readonly #people: People;
  readonly #isRlm: boolean;
  readonly #lines: Map<Effect, Restriction[]>;
  readonly #dialect: Dialect;

  constructor(statements: readonly Statement[], dialect: Dialect, people: People, made: Made) {
    this.#made = made;
    this.#people = people;
    this.#isRlm = dialect.isRlm;
    this.#dialect = dialect;
    const restrictions = statements.filter((statement): statement is Restriction => "who" in statement);
    this.#lines = groupBy(restrictions, ({ kind }) => kind);
    for (const line of restrictions) {
      const obstacle = line.isQualified ? "qualified" : this.#people.obstacle(line, "allows");
      if (obstacle && !this.#isForAll(line)) made.note(line, obstacle);
      else if (line.moreNames.length > 0) made.note(line, "moreNames");
    }
  }

  run(): void {
    for (const [feature, lines] of this.#byFeature("exclude")) this.#exclude(feature, lines);
    this.#include();
    const exemptions = this.#byFeature("exempt");
    const exemptFromAll = this.#allowed(exemptions.get(undefined) ?? [], ["exempt-all"]);
    for (const [feature = "", lines] of this.#byFeature("max")) {
      const exempt = this.#allowed(exemptions.get(feature) ?? [], ["exempt", feature]);
      if (!Array.isArray(exemptFromAll)) this.#made.noteOpenedBy(exemptFromAll, lines);
      else if (!Array.isArray(exempt)) this.#made.noteOpenedBy(exempt, lines);
      else
        this.#max(
          feature,
          lines,
          [...exemptFromAll, ...exempt],
          [...(exemptions.get(feature) ?? []), ...(exemptions.get(undefined) ?? [])],
        );
    }
    for (const [feature = "", lines] of this.#byFeature("reserve")) this.#reserve(feature, lines);
  }

  #byFeature(effect: Effect): Map<string | undefined, Restriction[]> {
    return groupBy(this.#lines.get(effect) ?? [], ({ feature }) => feature && this.#dialect.spell(feature));
  }

  #isForAll({ kind, isQualified, who: { type, name } }: Restriction): boolean {
    const forAll = this.#isRlm ? ["USER *"] : ["USER ALL_USERS", "GROUP ALL_GROUPS"];
    return kind === "max" && !isQualified && forAll.includes(`${type} ${name}`);
  }

  /** The lines that can be judged at submission. */
  #usable(lines: readonly Restriction[], purpose: Purpose): Restriction[] {
    return lines.filter((line) => {
      const obstacle = line.isQualified ? "qualified" : this.#people.obstacle(line, purpose);
      if (obstacle) this.#made.note(line, obstacle);
      return obstacle === undefined;
    });
  }

  /** Whom the lines let through, or the line that may let anyone through. */
  #allowed(lines: readonly Restriction[], idParts: string[]): Condition[] | Restriction {
    return (
      lines.find((line) => this.#people.obstacle(line, "allows")) ?? this.#people.conditions(lines, "allows", idParts)
    );
  }

  #isFeature(feature: string | string[]): Condition {
    return compare("feature", Array.isArray(feature) ? "in" : this.#isRlm ? "matches" : "eq", feature);
  }

  #addRule(
    idParts: string[],
    feature: string | string[] | undefined,
    items: Condition[],
    action: Action,
    from: readonly Restriction[],
  ): void {
    const { vendor } = this.#made;
    const [what = "", ...names] = idParts;
    const id = this.#made.freeId(what, ...names.map((name) => this.#people.fold(name)));
    const pool = feature === undefined ? [] : [this.#isFeature(feature)];
    const when: Condition = { type: "allOf", items: [compare("vendor", "eq", vendor), ...pool, ...items] };
    const value: Rule = { id, ruleSet: RULE_SET, when, then: [action], priority: IMPORTED_PRIORITY, ...FOR_DESKTOPS };
    this.#made.add({ kind: "rule", id, value }, from);
  }

  #exclude(feature: string | undefined, all: Restriction[]): void {
    const lines = this.#usable(all, "restricts");
    const idParts = feature === undefined ? ["exclude-all"] : ["exclude", feature];
    if (lines.length === 0) return;
    const people = anyOf(this.#people.conditions(lines, "restricts", idParts));
    const components = feature && this.#dialect.suites.get(feature);
    const deny: Action = { kind: "Deny", params: { reason: this.#made.wording.excluded } };
    this.#addRule(idParts, components ? [feature, ...components] : feature, [people], deny, lines);
  }

  /** A suite's lines are on each component's list. A job is decided in the suite's pool too, so that has theirs. */
  #includesByFeature(): Map<string | undefined, Restriction[]> {
    const own = this.#byFeature("include");
    const all = new Map(own);
    const add = (feature: string, lines: Restriction[] = []): unknown =>
      all.set(feature, [...(all.get(feature) ?? []), ...lines]);
    for (const [suite, components] of this.#dialect.suites) {
      if (own.has(suite)) for (const component of components) add(component, own.get(suite));
    }
    for (const [suite, components] of this.#dialect.suites) {
      const ofComponents = new Set(components.flatMap((component) => all.get(component) ?? []));
      const widening = [...ofComponents].filter(({ feature }) => feature !== suite);
      if (widening.length > 0)
        add(
          suite,
          widening.map((line) => ({ ...line, isQualified: true })),
        );
    }
    return all;
  }

  /**
   * A feature's list is its INCLUDE lines and the INCLUDEALL lines together. A line for one version widens that list,
   * but makes none: the job may want another version.
   */
  #include(): void {
    const byFeature = this.#includesByFeature();
    const forAll = byFeature.get(undefined) ?? [];
    byFeature.delete(undefined);
    const everywhere = this.#allowed(forAll, ["include-all"]);
    if (!Array.isArray(everywhere)) {
      this.#made.noteOpenedBy(everywhere, this.#lines.get("include") ?? []);
      return;
    }
    const deny: Action = { kind: "Deny", params: { reason: this.#made.wording.notIncluded } };
    const restrictsAll = forAll.some(({ isQualified }) => !isQualified);
    for (const [feature = "", lines] of byFeature) {
      if (!restrictsAll && lines.every(({ isQualified }) => isQualified)) continue;
      const here = this.#allowed(lines, ["include", feature]);
      if (!Array.isArray(here)) this.#made.noteOpenedBy(here, lines);
      else
        this.#addRule(["include", feature], feature, not([...here, ...everywhere]), deny, [
          ...lines,
          ...forAll.slice(0, 100),
        ]);
    }
    if (!restrictsAll) return;
    const features = [...byFeature.keys()].flatMap((feature) => feature ?? []);
    const ownRule = this.#people.isAmong("feature", features, this.#isRlm, ["included-features"], forAll);
    this.#addRule(["include-all"], undefined, not([...ownRule, ...everywhere]), deny, forAll);
  }

  #max(feature: string, all: Restriction[], exempt: Condition[], exemptions: Restriction[]): void {
    const forAll = groupBy(
      all.filter((line) => this.#isForAll(line)),
      ({ who }) => who.type,
    );
    const specific = this.#usable(
      all.filter((line) => !this.#isForAll(line)),
      "restricts",
    ).filter((line) => {
      const isVoid = !this.#isRlm && line.line > (forAll.get(line.who.type)?.[0]?.line ?? line.line);
      if (isVoid) this.#made.note(line, "afterAll");
      return !isVoid;
    });
    const limit = (idParts: string[], people: Condition[], lines: Restriction[], per: "all" | "user"): void => {
      const seats = lines.reduce((most, line) => Math.max(most, line.seats), 0);
      const deny: Action = { kind: "Deny", params: { reason: this.#made.wording.noSeatsAllowed } };
      const action: Action = seats === 0 ? deny : { kind: "Limit", params: { seats, per } };
      this.#addRule(idParts, feature, people, action, [...lines, ...exemptions.slice(0, 100)]);
    };
    const bySubject = groupBy(specific, ({ who }) => `${who.type} ${this.#people.fold(who.name)}`);
    const everyGroup = forAll.get("GROUP") ?? [];
    for (const { name } of everyGroup.length > 0 ? this.#people.userGroups() : []) {
      const lines = everyGroup.map((line) => ({ ...line, who: { type: "GROUP", name } }));
      if (!bySubject.has(`GROUP ${name}`)) bySubject.set(`GROUP ${name}`, this.#usable(lines, "restricts"));
    }
    for (const lines of bySubject.values()) {
      if (!lines[0]) continue;
      const idParts = [`max-${lines[0].who.type.toLowerCase()}`, feature, lines[0].who.name];
      limit(idParts, [anyOf(this.#people.conditions(lines, "restricts", idParts)), ...not(exempt)], lines, "all");
    }
    const everyUser = forAll.get("USER");
    if (!everyUser) return;
    // A user's own line stands in place of the one for all, even where it cannot be judged.
    const own = all.filter(
      ({ who, line }) =>
        who.type === "USER" &&
        !["*", "ALL_USERS"].includes(who.name) &&
        (this.#isRlm || line < (everyUser[0]?.line ?? 0)),
    );
    const others = not([...this.#people.conditions(own, "allows", ["max-own", feature]), ...exempt]);
    limit(["max-each", feature], others, everyUser, "user");
  }

  #reserve(feature: string, all: Restriction[]): void {
    const { vendor } = this.#made;
    const bySubject = groupBy(this.#usable(all, "allows"), ({ who }) => `${who.type} ${this.#people.fold(who.name)}`);
    for (const lines of bySubject.values()) {
      const [{ who }] = lines as [Restriction];
      const seats = Math.min(
        LIMITS.seats,
        lines.reduce((sum, line) => sum + line.seats, 0),
      );
      if (seats === 0) {
        for (const line of lines) this.#made.note(line, "noSeats");
        continue;
      }
      // A request fills the first reservation by id, so a user's own must sort before those that they share.
      const [what, ...names] = [
        who.type === "USER" ? "reserve-user" : `shared-reserve-${who.type.toLowerCase()}`,
        this.#people.fold(feature),
        this.#people.fold(who.name),
      ];
      const id = this.#made.freeId(what, ...names);
      const when: Condition = {
        type: "allOf",
        items: [anyOf(this.#people.conditions(lines, "allows", [what, ...names]))],
      };
      this.#made.add({ kind: "reservation", id, value: { id, vendor, feature, seats, when, ...FOR_DESKTOPS } }, lines);
    }
  }
}
