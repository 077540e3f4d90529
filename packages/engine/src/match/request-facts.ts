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
import { parseAddress } from "./network.ts";
import { foldCase } from "./pattern.ts";

const NAMES = FACT_NAMES.filter((name) => FACTS[name].group !== "server");
const READERS = NAMES.map((name) => (FACTS[name] as RequestFact).read);

/** Where a request or pool fact is kept; -1 for a server fact. */
export function slotOf(name: FactName): number {
  return NAMES.indexOf(name);
}

/** The request and pool facts of one decision. Each is worked out once, when a rule first asks. */
export class RequestFacts implements FactSource {
  private readonly values: (FactValue | undefined)[] = new Array(READERS.length);
  private foldedValues: (string | undefined)[] | undefined = undefined;
  private parsedAddress: bigint | null | undefined = undefined;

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
    this.values[slot] ??= (READERS[slot] as RequestFact["read"])(this);
    return this.values[slot];
  }

  folded(slot: number): string {
    this.foldedValues ??= new Array(READERS.length);
    this.foldedValues[slot] ??= foldCase(this.value(slot) as string);
    return this.foldedValues[slot];
  }

  addressText(): string {
    return this.request.clientAddress ?? this.request.clientHost;
  }

  /** Null for a host name: the engine resolves none. */
  address(): bigint | null {
    if (this.parsedAddress === undefined) this.parsedAddress = parseAddress(this.addressText()) ?? null;
    return this.parsedAddress;
  }
}
