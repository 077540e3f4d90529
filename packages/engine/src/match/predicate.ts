import { FACTS, type FactValue, isSpendingFact, type ServerFact } from "../catalog/facts.ts";
import type { ServerState } from "../model/pool.ts";
import { Comparison, type Subject } from "./comparison.ts";
import type { NormalForm } from "./normal-form.ts";
import type { RequestFacts } from "./request-facts.ts";

/** The server of each pass; the pass of step 1 has none. */
export type PassServers = readonly (ServerState | undefined)[];

const NO_PASSES: readonly number[] = [];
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
    const { read, items, wanted } = this;
    if (read !== undefined) return (this.comparison as Comparison).accepts(read(facts)) === wanted;
    for (let index = 0; index < items.length; index++)
      if ((items[index] as Predicate).holds(facts) === wanted) return wanted;
    return !wanted;
  }

  /**
   * For any condition: of the passes `among`, those in which it comes out as `answer`.
   * All passes go through each node together, so a part that reads no server is tested once.
   */
  passesWhere(answer: boolean, facts: RequestFacts, servers: PassServers, among: readonly number[]): readonly number[] {
    if (!this.onServer) return this.holds(facts) === answer ? among : NO_PASSES;
    if (this.serverFact !== undefined) return this.compareOnServers(this.serverFact, answer, facts, servers, among);
    const unsettled = this.unsettledByItems(facts, servers, among);
    if (answer !== this.wanted) return unsettled;
    if (unsettled.length === among.length) return NO_PASSES;
    return unsettled.length === 0 ? among : among.filter((pass) => !unsettled.includes(pass));
  }

  private compareOnServers(
    fact: ServerFact,
    answer: boolean,
    facts: RequestFacts,
    servers: PassServers,
    among: readonly number[],
  ): readonly number[] {
    let kept: number[] | undefined;
    for (let index = 0; index < among.length; index++) {
      const pass = among[index] as number;
      const value = serverValue(fact, servers[pass], facts);
      const holds = value !== undefined && (this.comparison as Comparison).accepts(value) === this.wanted;
      if (holds !== answer) continue;
      kept ??= [];
      kept.push(pass);
    }
    return kept ?? NO_PASSES;
  }

  /** The passes in which no item settles the group. Each item sees only those that the ones before it left. */
  private unsettledByItems(facts: RequestFacts, servers: PassServers, among: readonly number[]): readonly number[] {
    let unsettled = among;
    for (let index = 0; index < this.items.length && unsettled.length > 0; index++) {
      unsettled = (this.items[index] as Predicate).passesWhere(!this.wanted, facts, servers, unsettled);
    }
    return unsettled;
  }
}
