import { FACTS, type FactValue, type ServerFact } from "../catalog/facts.ts";
import type { ServerState } from "../model/pool.ts";
import { Comparison } from "./comparison.ts";
import type { NormalForm } from "./normal-form.ts";
import { foldCase } from "./pattern.ts";
import { type RequestFacts, slotOf } from "./request-facts.ts";

const ALL = 0;
const ANY = 1;
const VALUE = 2;
const FOLDED = 3;
const ADDRESS = 4;
const SERVER_VALUE = 5;
const SERVER_FOLDED = 6;
const NO_ITEMS: readonly Test[] = [];

export function readsServer(form: NormalForm): boolean {
  return form.kind === "leaf" ? FACTS[form.compare.fact].group === "server" : form.items.some(readsServer);
}

/** Nothing while no server is considered, and nothing for the stale counts of an unhealthy one. */
export function serverValue(fact: ServerFact, server: ServerState | undefined, seats: number): FactValue | undefined {
  return server !== undefined && (server.healthy || fact.knownWhenDown) ? fact.read(server, seats) : undefined;
}

/** A compiled condition. Every node is of this one class, which keeps the walk monomorphic. */
export class Test {
  private readonly step: number;
  private readonly items: readonly Test[] = NO_ITEMS;
  private readonly comparison: Comparison | undefined;
  private readonly negated: boolean = false;
  private readonly slot: number = -1;
  private readonly serverFact: ServerFact | undefined;
  private readonly onServer: boolean;
  private answeredFor: RequestFacts | undefined = undefined;
  private answer = false;

  constructor(form: NormalForm) {
    if (form.kind === "leaf") {
      const { op, fact: name } = form.compare;
      const fact = FACTS[name];
      this.comparison = new Comparison(form.compare);
      this.negated = form.negated;
      this.slot = slotOf(name);
      this.onServer = fact.group === "server";
      if (fact.group === "server") {
        this.serverFact = fact;
        this.step = op === "matches" ? SERVER_FOLDED : SERVER_VALUE;
      } else this.step = op === "matches" ? FOLDED : op === "inNetwork" ? ADDRESS : VALUE;
    } else {
      this.step = form.kind === "all" ? ALL : ANY;
      // Cheap items first: order cannot change the answer.
      this.items = form.items.map((item) => new Test(item)).sort((a, b) => a.cost() - b.cost());
      this.onServer = this.items.some((item) => item.onServer);
    }
  }

  private cost(): number {
    return (this.onServer ? 100 : 0) + (this.step <= ANY ? 10 : this.step);
  }

  /** For a condition on request and pool facts alone. */
  holds(facts: RequestFacts): boolean {
    switch (this.step) {
      case VALUE:
        return (this.comparison as Comparison).accepts(facts.value(this.slot)) !== this.negated;
      case FOLDED:
        return (this.comparison as Comparison).accepts(facts.folded(this.slot)) !== this.negated;
      case ADDRESS:
        return (this.comparison as Comparison).accepts(facts.address()) !== this.negated;
      default: {
        const settling = this.step === ANY;
        for (const item of this.items) if (item.holds(facts) === settling) return settling;
        return !settling;
      }
    }
  }

  /** For any condition. Its parts that read no server are worked out once for the request. */
  holdsOn(facts: RequestFacts, server: ServerState | undefined): boolean {
    if (!this.onServer) {
      if (this.answeredFor !== facts) {
        this.answer = this.holds(facts);
        this.answeredFor = facts;
      }
      return this.answer;
    }
    if (this.serverFact !== undefined) {
      const value = serverValue(this.serverFact, server, facts.request.seats);
      if (value === undefined) return false;
      const subject = this.step === SERVER_FOLDED ? foldCase(value as string) : value;
      return (this.comparison as Comparison).accepts(subject) !== this.negated;
    }
    const settling = this.step === ANY;
    for (const item of this.items) if (item.holdsOn(facts, server) === settling) return settling;
    return !settling;
  }
}
