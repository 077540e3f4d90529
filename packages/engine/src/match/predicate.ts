import { FACTS, type FactValue, isSpendingFact, type ServerFact } from "../catalog/facts.ts";
import type { ServerState } from "../model/pool.ts";
import { Comparison, type Subject } from "./comparison.ts";
import type { NormalForm } from "./normal-form.ts";
import type { RequestFacts } from "./request-facts.ts";

/** The server of each pass; the pass of step 1 has none. */
export type PassServers = readonly (ServerState | undefined)[];

const NO_PASSES: readonly number[] = [];
export const ONLY_PASS: readonly number[] = [0];
/** So many passes are tested at once, as the bits of a small integer. */
const BITS = 30;
const NO_ITEMS: readonly Predicate[] = [];
/** Rough costs, for testing the cheap items of a group first. */
const COST = { compare: 1, lookUp: 2, spending: 3, group: 4, server: 8 };

const readAddress = (facts: RequestFacts): Subject => facts.address();

export function readsServer(form: NormalForm): boolean {
  return form.kind === "leaf" ? FACTS[form.compare.fact].group === "server" : form.items.some(readsServer);
}

/** Nothing while no server is considered, and nothing for the stale counts of an unhealthy one. */
export function serverValue(
  fact: ServerFact,
  server: ServerState | undefined,
  facts: RequestFacts,
): FactValue | undefined {
  return server !== undefined && (server.healthy || fact.knownWhenDown) ? fact.read(server, facts) : undefined;
}

/** A compiled condition. Every node is of this one class, which keeps the walk monomorphic. */
export class Predicate {
  private readonly read: ((facts: RequestFacts) => Subject) | undefined;
  private readonly comparison: Comparison | undefined;
  /** What the comparison must say; for a group, the answer of an item that settles it. */
  private readonly wanted: boolean;
  private readonly items: readonly Predicate[] = NO_ITEMS;
  private readonly serverFact: ServerFact | undefined;
  private readonly onServer: boolean;
  private readonly cost: number;

  constructor(form: NormalForm) {
    if (form.kind === "leaf") {
      const { op, fact: name } = form.compare;
      const fact = FACTS[name];
      this.comparison = new Comparison(form.compare, form.members);
      this.wanted = !form.negated;
      if (fact.group === "server") this.serverFact = fact;
      else this.read = op === "inNetwork" ? readAddress : fact.read;
      this.onServer = fact.group === "server";
      this.cost = op === "matches" || op === "inNetwork" || fact.group !== "request" ? COST.lookUp : COST.compare;
      if (isSpendingFact(name)) this.cost = COST.spending;
    } else {
      this.wanted = form.kind === "any";
      this.items = form.items.map((item) => new Predicate(item)).sort((a, b) => a.cost - b.cost);
      this.onServer = this.items.some((item) => item.onServer);
      this.cost = COST.group;
    }
    if (this.onServer) this.cost += COST.server;
  }

  /** For a condition on request and pool facts alone. */
  holds(facts: RequestFacts): boolean {
    const { read } = this;
    return read === undefined ? this.groupHolds(facts) : this.says(read(facts));
  }

  /** For any condition, in the pass of this server or in that with none. */
  holdsOn(server: ServerState | undefined, facts: RequestFacts): boolean {
    return this.bitsWhere(1, facts, [server], ONLY_PASS, 0) !== 0;
  }

  /** For any condition: of the passes `among`, those in which it holds. */
  passesWhere(facts: RequestFacts, servers: PassServers, among: readonly number[]): readonly number[] {
    let kept: number[] | undefined;
    for (let first = 0; first < among.length; first += BITS) {
      const all = (1 << Math.min(BITS, among.length - first)) - 1;
      let bits = this.bitsWhere(all, facts, servers, among, first);
      if (bits === all && among.length <= BITS) return among;
      for (let place = first; bits !== 0; bits >>= 1, place++) {
        if ((bits & 1) === 0) continue;
        if (kept === undefined) kept = [among[place] as number];
        else kept.push(among[place] as number);
      }
    }
    return kept ?? NO_PASSES;
  }

  private says(subject: Subject): boolean {
    return (this.comparison as Comparison).accepts(subject) === this.wanted;
  }

  private groupHolds(facts: RequestFacts): boolean {
    const { items, wanted } = this;
    for (let index = 0; index < items.length; index++)
      if ((items[index] as Predicate).holds(facts) === wanted) return wanted;
    return !wanted;
  }

  /**
   * Those of the `open` bits whose passes it holds in. Bit 0 is the pass at `among[first]`.
   * They go through each node together, so a part that reads no server is tested once.
   */
  private bitsWhere(
    open: number,
    facts: RequestFacts,
    servers: PassServers,
    among: readonly number[],
    first: number,
  ): number {
    const { serverFact, items, wanted } = this;
    if (!this.onServer) return this.holds(facts) ? open : 0;
    let unsettled = open;
    if (serverFact !== undefined) {
      for (let bit = 1, place = first; bit <= open; bit <<= 1, place++) {
        const value = open & bit ? serverValue(serverFact, servers[among[place] as number], facts) : undefined;
        if (value === undefined || !this.says(value)) unsettled &= ~bit;
      }
      return unsettled;
    }
    for (let index = 0; index < items.length && unsettled !== 0; index++) {
      const held = (items[index] as Predicate).bitsWhere(unsettled, facts, servers, among, first);
      unsettled = wanted ? unsettled & ~held : held;
    }
    return wanted ? open & ~unsettled : unsettled;
  }
}
