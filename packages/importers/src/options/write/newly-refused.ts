import { foldCase, groupBy } from "@usher/engine";
import type { Restriction } from "../options-file.ts";
import { type OpenedFile, type OptionsSource, openOptions } from "../reading.ts";

export interface RecentUse {
  user: string;
  feature: string;
  /** The most that they held at once. */
  seats: number;
}

export interface NewlyRefused extends RecentUse {
  /** The new MAX, where they are still let in and held more than that. */
  limit?: number;
}

/** `maybe`: it depends on the host, the version or something else that the history does not have. */
const STANDINGS = ["refused", "maybe", "served"] as const;

/** What a file allows a user of a feature. */
class Allowances {
  readonly #file: OpenedFile;
  readonly #foldsGroups: boolean;
  /** By feature and subject, and again by feature and kind. */
  readonly #lines: Map<string, Restriction[]>;
  readonly #groupsOf = new Map<string, Set<string>>();

  constructor(file: OpenedFile) {
    this.#file = file;
    this.#foldsGroups = file.dialect.isRlm || file.statements.some(({ kind }) => kind === "foldsCase");
    const restrictions = file.statements.filter((each) => "who" in each);
    const subjectOf = ({ who }: Restriction): string =>
      ["USER", "GROUP"].includes(who.type) ? `${who.type} ${who.name}` : "OTHER";
    const keyed = (key: (line: Restriction) => string): Map<string, Restriction[]> =>
      groupBy(restrictions, (line) => this.#fold(`${line.feature ?? ""} ${key(line)}`));
    this.#lines = new Map([
      ...keyed(subjectOf),
      ...keyed(({ kind, isQualified }) => (isQualified ? `some ${kind}` : kind)),
    ]);
    for (const line of file.statements) {
      if (line.kind !== "group" || line.type !== "GROUP") continue;
      for (const member of line.members) {
        const key = this.#foldsGroups ? foldCase(member) : member;
        this.#groupsOf.set(key, (this.#groupsOf.get(key) ?? new Set<string>()).add(line.name));
      }
    }
  }

  #fold(text: string): string {
    return this.#file.dialect.isRlm ? foldCase(text) : text;
  }

  of({ user, feature }: RecentUse): { standing: number; limit: number } {
    const suites = [...this.#file.dialect.suites].flatMap(([suite, parts]) => (parts.includes(feature) ? suite : []));
    const about = (...keys: string[]): Restriction[] =>
      ["", feature, ...suites].flatMap((each) =>
        keys.flatMap((key) => this.#lines.get(this.#fold(`${each} ${key}`)) ?? []),
      );
    const groups = [...(this.#groupsOf.get(this.#foldsGroups ? foldCase(user) : user) ?? [])].map(
      (name) => `GROUP ${name}`,
    );
    const naming = about(`USER ${user}`, ...groups);
    const any = (lines: Restriction[], wanted: string): boolean => lines.some(({ kind }) => kind === wanted);
    const whole = naming.filter(({ isQualified }) => !isQualified);

    let standing: (typeof STANDINGS)[number] = "served";
    if (any(whole, "exclude")) standing = "refused";
    else if (any(whole, "include")) standing = "served";
    else if (about("include").length > 0)
      standing = any([...naming, ...about("OTHER")], "include") ? "maybe" : "refused";
    else if (about("some include").length > 0 && !any(naming, "include")) standing = "maybe";

    const limitsIn = (lines: Restriction[]): number[] =>
      lines.flatMap(({ kind, isQualified, seats }) => (kind === "max" && !isQualified ? seats : []));
    const orElse = (own: string[], forAll: string[]): number[] => {
      const limits = limitsIn(about(...own));
      return limits.length > 0 ? limits : limitsIn(about(...forAll));
    };
    const limits = [
      ...orElse([`USER ${user}`], ["USER ALL_USERS", "USER *"]),
      ...groups.flatMap((group) => orElse([group], ["GROUP ALL_GROUPS"])),
    ];
    return { standing: STANDINGS.indexOf(standing), limit: any(naming, "exempt") ? Infinity : Math.min(...limits) };
  }
}

/** The recent use that the new text would refuse, or may, and the old one did not. */
export function newlyRefused(
  texts: [before: string, after: string],
  recent: readonly RecentUse[],
  source: OptionsSource,
): NewlyRefused[] {
  const [before, after] = texts.map((text) => new Allowances(openOptions(text, source, { mayBeEmpty: true }))) as [
    Allowances,
    Allowances,
  ];
  return recent.flatMap((use) => {
    const [was, is] = [before.of(use), after.of(use)];
    if (is.standing < was.standing) return use;
    return was.standing > 0 && is.limit < Math.min(was.limit, use.seats) ? { ...use, limit: is.limit } : [];
  });
}
