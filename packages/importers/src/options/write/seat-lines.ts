import { groupBy, type Pool, poolLabel } from "@usher/engine";
import { EVERYONE, has, inAll, inAny, isNoOne, named, type Users } from "@usher/engine/users";
import { excerpt } from "../../lines.ts";
import type { Restriction } from "../options-file.ts";
import type { KeptLines } from "./kept-lines.ts";
import type { NewLines } from "./new-lines.ts";
import { type Reach, usersIn } from "./reach.ts";

/** What frees a user from the MAX for all, where the pool's seats are not known. */
const NO_LIMIT = 1_000_000;

/** So many seats of one feature, for each of the users or for all of them together. */
interface Count {
  reach: Reach;
  feature: string;
  users: Users;
  seats: number;
  kind: "each" | "together" | "reserved";
}

const least = (counts: readonly Count[]): Count | undefined =>
  counts.reduce<Count | undefined>((best, each) => (best && best.seats <= each.seats ? best : each), undefined);

/** Writes the Limit rules as MAX and the reservations as RESERVE. */
export class SeatLines {
  readonly #out: NewLines;
  readonly #groups: KeptLines["groups"];
  readonly #pools: Map<string, Pool>;
  readonly #exemptions: Restriction[];
  /** The type and the feature of each MAX that was written. */
  readonly #limited = new Set<string>();

  constructor(out: NewLines, kept: KeptLines) {
    this.#out = out;
    this.#groups = kept.groups;
    this.#pools = new Map(out.file.pools.map((pool) => [pool.feature, pool]));
    this.#exemptions = out.kept.filter(({ kind }) => kind === "exempt");
  }

  /** Whether it would meet a new MAX. One stands in for another and their order matters, so all are written together. */
  meets({ kind, who, feature = "" }: Restriction): boolean {
    return kind === "max" && this.#limited.has(`${who.type} ${this.#out.file.dialect.spell(feature)}`);
  }

  write(reaches: readonly Reach[]): void {
    const counts = reaches.flatMap((reach) => this.#countsOf(reach));
    for (const [feature, ofFeature] of groupBy(counts, ({ feature }) => feature)) {
      const byKind = groupBy(ofFeature, ({ kind }) => kind);
      this.#maxForEach(feature, byKind.get("each") ?? []);
      const byGroup = groupBy(byKind.get("together") ?? [], (count) => this.#who(count));
      for (const [who, same] of byGroup) this.#max("GROUP", feature, [who ?? ""], least(same) as Count);
      for (const count of byKind.get("reserved") ?? []) {
        this.#out.add([`RESERVE ${count.seats} ${feature} ${this.#who(count)}`], [count.reach]);
      }
    }
  }

  #who({ users, reach }: Count): string | undefined {
    const [only, ...others] = [...users.names].flatMap((key) => this.#out.singly(key));
    return others.length === 0 ? only : this.#out.together(users, reach);
  }

  /** None if the file cannot say one of them, but for pools of several servers, where the replay binds no desktop either. */
  #countsOf(reach: Reach): Count[] {
    const { file, wording, left } = this.#out;
    const { document, byFeature, elsewhere } = reach;
    const features = [...new Set([...byFeature.keys(), ...(isNoOne(elsewhere) ? [] : this.#pools.keys())])]
      .sort()
      .filter((feature) => !isNoOne(usersIn(reach, feature)));
    const spread = features.filter((feature) => (this.#pools.get(feature)?.servers.length ?? 1) > 1);
    const counts = features
      .filter((feature) => !spread.includes(feature))
      .flatMap((feature): Count[] => {
        const users = usersIn(reach, feature);
        if (!("then" in document)) return [{ reach, feature, users, seats: document.seats, kind: "reserved" }];
        return document.then.flatMap(({ kind, params }) => {
          if (kind !== "Limit") return [];
          const isEach = params.per === "user" || (!users.isRest && users.names.size === 1);
          return { reach, feature, users, seats: params.seats ?? NO_LIMIT, kind: isEach ? "each" : "together" };
        });
      });
    const obstacle =
      (!isNoOne(elsewhere) && this.#pools.size === 0 && wording.noPools(file.vendor)) ||
      counts.map((count) => this.#obstacle(count)).find(Boolean) ||
      (counts.some((count) => count.kind !== "each" && !this.#who(count)) && wording.allGroups);
    const labels = spread.map((feature) => poolLabel({ vendor: file.vendor, feature })).join(", ");
    if (obstacle || labels) left.set(reach, obstacle || wording.severalServers(excerpt(labels)));
    return obstacle ? [] : counts;
  }

  #obstacle({ feature, users, kind }: Count): string | undefined {
    const { file, wording } = this.#out;
    if (kind === "reserved") return undefined;
    if (!isNoOne(inAll([users, this.#exempt(feature)]))) return wording.exempt(feature);
    if (!users.isRest || !file.dialect.isRlm) return undefined;
    const isTried = file.statements.some(
      (each) =>
        each.kind === "max" &&
        each.who.name === "*" &&
        each.who.type === "USER" &&
        file.dialect.spell(each.feature ?? "") === feature,
    );
    return isTried ? undefined : wording.eachUserInRlm;
  }

  /** Who may be exempt: anyone, if a line names a host. */
  #exempt(feature: string): Users {
    const { reaches } = this.#out;
    const membersOf = (name: string): readonly string[] | undefined =>
      [...this.#groups].find(([group]) => reaches.keyOf(group) === reaches.keyOf(name))?.[1];
    const lines = this.#exemptions.filter((line) => (line.feature ?? feature) === feature);
    return inAny(
      lines.flatMap(({ who, moreNames }) =>
        [who.name, ...moreNames].map((name) => {
          const names = who.type === "USER" ? [name] : who.type === "GROUP" && membersOf(name);
          return names && !names.some((each) => /[*?]/.test(each))
            ? named(names.map((each) => reaches.keyOf(each)))
            : EVERYONE;
        }),
      ),
    );
  }

  /** A user's own line stands in place of the one for all, and must come before it. */
  #maxForEach(feature: string, counts: readonly Count[]): void {
    const out = this.#out;
    const forAll = least(counts.filter(({ users }) => users.isRest));
    const exempt = this.#exempt(feature);
    const unlimited = forAll && { ...forAll, seats: this.#pools.get(feature)?.servers[0]?.total || NO_LIMIT };
    for (const key of [...new Set(counts.flatMap(({ users }) => [...users.names]))].sort()) {
      const own = least(counts.filter(({ users }) => has(users, key))) ?? unlimited;
      if (own && own.seats !== forAll?.seats && !has(exempt, key)) this.#max("USER", feature, out.singly(key), own);
    }
    if (forAll) this.#max("USER", feature, [out.who("USER", out.file.dialect.isRlm ? "*" : "ALL_USERS")], forAll);
  }

  #max(type: string, feature: string, subjects: readonly string[], { seats, reach }: Count): void {
    this.#limited.add(`${type} ${feature}`);
    this.#out.add(
      subjects.map((who) => `MAX ${seats} ${feature} ${who}`),
      [reach],
    );
  }
}
