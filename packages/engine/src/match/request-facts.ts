import {
  FACT_NAMES,
  FACTS,
  type FactName,
  type FactSource,
  type FactValue,
  type LocalTime,
  type RequestFact,
} from "../catalog/facts.ts";
import type { SeatRequest, Situation } from "../model/request.ts";
import type { LocalClock } from "./local-clock.ts";
import { type Address, parseAddress } from "./network.ts";
import { foldCase } from "./pattern.ts";

const NAMES = FACT_NAMES.filter((name) => FACTS[name].group !== "server");
// Copied into one shape, so that reading them stays monomorphic.
const DEFINITIONS = NAMES.map((name) => ({ read: FACTS[name].read, group: FACTS[name].group }));

/** Where a request or pool fact is kept; -1 for a server fact. */
export function slotOf(name: FactName): number {
  return NAMES.indexOf(name);
}

/** The request and pool facts of one decision. Each is worked out once, when a rule first asks. */
export class RequestFacts implements FactSource {
  private values: (FactValue | undefined)[] | undefined = undefined;
  private foldedValues: (string | undefined)[] | undefined = undefined;
  private parsedAddress: Address | null | undefined = undefined;

  constructor(
    readonly request: SeatRequest,
    readonly situation: Situation,
    readonly now: number,
    private readonly clock: LocalClock,
  ) {}

  localTime(): LocalTime {
    return this.clock(this.now);
  }

  value(slot: number): FactValue {
    const { read, group } = DEFINITIONS[slot] as RequestFact;
    // A request fact is a field, and as quick to read again as to remember.
    if (group === "request") return read(this);
    this.values ??= new Array(DEFINITIONS.length);
    this.values[slot] ??= read(this);
    return this.values[slot];
  }

  folded(slot: number): string {
    this.foldedValues ??= new Array(DEFINITIONS.length);
    this.foldedValues[slot] ??= foldCase(this.value(slot) as string);
    return this.foldedValues[slot];
  }

  addressText(): string {
    return this.request.clientAddress ?? this.request.clientHost;
  }

  /** Null for a host name: the engine resolves none. */
  address(): Address | null {
    if (this.parsedAddress === undefined) this.parsedAddress = parseAddress(this.addressText()) ?? null;
    return this.parsedAddress;
  }
}
