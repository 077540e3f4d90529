import { allBut, inAll, inAny, isNoOne, NO_ONE, named, type Users, without } from "@usher/engine/users";
import type { NewLines } from "./new-lines.ts";
import { type Reach, usersIn } from "./reach.ts";

/** A list cannot be empty, so one that lets nobody in names this user, and excludes them too. */
const STAND_IN = named(["usher_nobody"]);

/** Writes the Deny rules: EXCLUDE for some users, and one INCLUDE list for all the rules that deny all but some. */
export class AccessLines {
  readonly #out: NewLines;
  readonly #standing: readonly Reach[];
  /** Suites come first, since their lists reach their components. */
  readonly #features: string[];
  readonly #suitesOf = new Map<string, string[]>();
  /** The features that kept INCLUDE lines name; undefined for INCLUDEALL. */
  readonly #included: Set<string | undefined>;
  #denials: readonly Reach[];

  /** `standing` are the Deny rules that kept lines stand for. */
  constructor(out: NewLines, denials: readonly Reach[], standing: readonly Reach[]) {
    const { pools, dialect } = out.file;
    this.#out = out;
    this.#denials = denials;
    this.#standing = standing;
    this.#included = new Set(out.kept.filter(({ kind }) => kind === "include").map(({ feature }) => feature));
    const known = [
      ...pools.map(({ feature }) => feature),
      ...denials.flatMap(({ byFeature }) => [...byFeature.keys()]),
    ];
    this.#features = [...new Set([...[...dialect.suites.keys()].sort(), ...known.sort()])];
    for (const [suite, components] of dialect.suites) {
      for (const component of components)
        this.#suitesOf.set(component, [...(this.#suitesOf.get(component) ?? []), suite]);
    }
  }

  write(): void {
    const out = this.#out;
    this.#leave((denial) => {
      const feature = this.#included.size > 0 && this.#features.find((each) => this.#isBlocked(denial, each));
      return feature && out.wording.includesAddUp(feature);
    });
    if (out.file.pools.length === 0) {
      const needsEach = (denial: Reach): boolean =>
        denial.elsewhere.isRest ? !this.#listForAll() : !isNoOne(without(denial.elsewhere, everywhere(denial)));
      this.#leave((denial) => needsEach(denial) && out.wording.noPools(out.file.vendor));
    }
    for (const denial of this.#denials) this.#exclude(denial);
    this.#include();
  }

  #leave(reasonFor: (denial: Reach) => string | false | undefined): void {
    const { left } = this.#out;
    for (const denial of this.#denials) {
      const reason = reasonFor(denial);
      if (reason) left.set(denial, reason);
    }
    this.#denials = this.#denials.filter((denial) => !left.has(denial));
  }

  /** A component's checkout is decided in its suite too. */
  #refused(denial: Reach, feature: string): Users {
    const suites = this.#suitesOf.get(feature);
    return suites ? inAny([feature, ...suites].map((each) => usersIn(denial, each))) : usersIn(denial, feature);
  }

  #allowed(denials: readonly Reach[], feature: string): Users {
    return allBut(inAny(denials.map((denial) => this.#refused(denial, feature))));
  }

  #hasKeptList(feature: string): boolean {
    return [undefined, feature, ...(this.#suitesOf.get(feature) ?? [])].some((each) => this.#included.has(each));
  }

  /** A kept list can only be narrowed, by excluding its members, and so they must be known. */
  #isBlocked(denial: Reach, feature: string): boolean {
    if (!this.#refused(denial, feature).isRest || !this.#hasKeptList(feature)) return false;
    const addsToSuite = this.#suitesOf
      .get(feature)
      ?.some((suite) => usersIn(denial, suite).isRest && !this.#hasKeptList(suite));
    return addsToSuite === true || this.#allowed(this.#standing, feature).isRest;
  }

  #exclude(denial: Reach): void {
    const always = everywhere(denial);
    this.#out.access("EXCLUDE", undefined, always, [denial]);
    const isDone = denial.elsewhere.isRest || isNoOne(without(denial.elsewhere, always));
    for (const feature of isDone ? denial.byFeature.keys() : this.#features) {
      const refused = usersIn(denial, feature);
      if (!refused.isRest) this.#out.access("EXCLUDE", feature, without(refused, always), [denial]);
    }
  }

  /** Whom INCLUDEALL can name. It closes every feature, and RLM is not known to add a feature's own list to it. */
  #listForAll(): Users | undefined {
    const closing = this.#denials.filter(({ elsewhere }) => elsewhere.isRest);
    if (closing.length === 0 || this.#included.size > 0) return undefined;
    const list = allBut(inAny(closing.map(({ elsewhere }) => elsewhere)));
    const fits = (feature: string): boolean => {
      const allowed = this.#allowed(this.#closing(feature), feature);
      return !allowed.isRest && (!this.#out.file.dialect.isRlm || isNoOne(without(allowed, list)));
    };
    return this.#features.every(fits) ? list : undefined;
  }

  #closing(feature: string): Reach[] {
    return this.#denials.filter((denial) => this.#refused(denial, feature).isRest);
  }

  /** Makes `allowed` the list, where other lines have put the `listed` on it already. Returns all who are on it. */
  #list(feature: string | undefined, allowed: Users, listed: Users, from: readonly Reach[]): Users {
    const added = isNoOne(allowed) && isNoOne(listed) ? STAND_IN : without(allowed, listed);
    const all = inAny([listed, added]);
    this.#out.access("INCLUDE", feature, added, from);
    this.#out.access(
      "EXCLUDE",
      feature,
      without(all, inAny([allowed, feature && !isNoOne(listed) ? STAND_IN : NO_ONE])),
      from,
    );
    return all;
  }

  #include(): void {
    const forAll = this.#listForAll();
    const closingAll = this.#denials.filter(({ elsewhere }) => elsewhere.isRest);
    const everywhere = forAll ? this.#list(undefined, forAll, NO_ONE, closingAll) : NO_ONE;
    const lists = new Map<string, Users>();
    for (const feature of this.#features) {
      const closing = this.#closing(feature);
      if (closing.length === 0) continue;
      const allowed = this.#allowed(closing, feature);
      if (this.#hasKeptList(feature)) {
        this.#out.access("EXCLUDE", feature, without(this.#allowed(this.#standing, feature), allowed), closing);
        continue;
      }
      const ofSuites = this.#suitesOf.get(feature)?.flatMap((suite) => lists.get(suite) ?? []) ?? [];
      lists.set(feature, this.#list(feature, allowed, inAny([everywhere, ...ofSuites]), closing));
    }
  }
}

/** The users whom it refuses in every feature. */
function everywhere({ elsewhere, byFeature }: Reach): Users {
  return elsewhere.isRest ? NO_ONE : inAll([elsewhere, ...byFeature.values()]);
}
