import {
  Comparison,
  foldCase,
  groupBy,
  type ListValues,
  leavesIn,
  listValues,
  type NormalForm,
  type NormalLeaf,
  normalForm,
  type Reservation,
  type Rule,
  relaxed,
} from "@usher/engine";
import { isNoOne, NO_ONE, namesIn, type Users, usersMatching } from "@usher/engine/users";
import type { Owner } from "../marks.ts";
import type { OpenedFile, OptionsSource } from "../reading.ts";

/** Whom a rule or reservation matches, in each feature of one vendor. */
export interface Reach {
  owner: Owner;
  document: Rule | Reservation;
  /** In the features that it names. */
  byFeature: Map<string, Users>;
  elsewhere: Users;
  /** It tests a user's name in any case. */
  ignoresCase: boolean;
}

export const usersIn = ({ byFeature, elsewhere }: Reach, feature: string): Users => byFeature.get(feature) ?? elsewhere;

/** No name holds it. */
const ANY_OTHER = "\0";

/** Works out reaches. Where the file ignores case, users go by their folded names, and this keeps the spellings. */
export class Reaches {
  readonly lists: ListValues;
  readonly foldsUsers: boolean;
  readonly #file: OpenedFile;
  readonly #features: Map<string, string[]>;
  readonly #ofOtherVendors: Set<string>;
  readonly #spellings = new Map<string, Set<string>>();

  constructor(file: OpenedFile, { lists, pools }: OptionsSource["current"]) {
    this.#file = file;
    this.lists = listValues(lists);
    this.foldsUsers = file.dialect.isRlm || file.statements.some(({ kind }) => kind === "foldsCase");
    this.#features = groupBy(
      file.pools.map(({ feature }) => feature),
      foldCase,
    );
    this.#ofOtherVendors = new Set(pools.flatMap(({ vendor, feature }) => (vendor === file.vendor ? [] : feature)));
  }

  keyOf(user: string): string {
    return this.foldsUsers ? foldCase(user) : user;
  }

  /** As the rules spell the user. RLM needs but one spelling. */
  spellingsOf(key: string): string[] {
    return [...(this.#spellings.get(key) ?? [key])].sort().slice(this.#file.dialect.isRlm ? -1 : 0);
  }

  /** Whether it could match a request of this vendor at all, whatever else it tests. */
  concerns(document: Rule | Reservation): boolean {
    if (!("then" in document)) return document.vendor === this.#file.vendor;
    const isPool = ({ compare: { fact } }: NormalLeaf): boolean => fact === "vendor" || fact === "feature";
    const form = relaxed(normalForm(document.when, this.lists), isPool);
    return [ANY_OTHER, ...this.#namedFeatures(form)].some((feature) => !isNoOne(this.#match(form, feature)));
  }

  /** The document is one that an options file can say. */
  of(document: Rule | Reservation): Reach {
    const form = normalForm(document.when, this.lists);
    const isRule = "then" in document;
    const features = isRule ? this.#namedFeatures(form) : [document.feature];
    return {
      owner: { kind: isRule ? "rule" : "reservation", id: document.id },
      document,
      byFeature: new Map(features.map((feature) => [feature, this.#match(form, feature)])),
      elsewhere: isRule ? this.#match(form, ANY_OTHER) : NO_ONE,
      ignoresCase: leavesIn(form).some(({ compare }) => compare.fact === "user" && compare.op === "matches"),
    };
  }

  /** As the inventory spells them, where it has them. */
  #namedFeatures(form: NormalForm): string[] {
    const leaves = leavesIn(form);
    const testsVendor = leaves.some(({ compare }) => compare.fact === "vendor");
    const features = leaves.flatMap((leaf) => {
      if (leaf.compare.fact !== "feature") return [];
      const folds = this.#file.dialect.isRlm || leaf.compare.op === "matches";
      return namesIn(leaf).flatMap((name) => {
        const known = this.#features.get(foldCase(name));
        if (known && (folds || known.includes(name))) return known;
        return !testsVendor && this.#ofOtherVendors.has(name) ? [] : name;
      });
    });
    return [...new Set(features)];
  }

  #match(form: NormalForm, feature: string): Users {
    const holds = ({ compare, members, negated }: NormalLeaf): boolean =>
      new Comparison(compare, members).accepts(compare.fact === "vendor" ? this.#file.vendor : feature) !== negated;
    return usersMatching(form, holds, (name) => this.#note(name));
  }

  #note(user: string): string {
    const key = this.keyOf(user);
    if (this.foldsUsers) this.#spellings.set(key, (this.#spellings.get(key) ?? new Set<string>()).add(user));
    return key;
  }
}
