import type { HeldSeats } from "../model/request.ts";

/** The one way to count seats by a key: by user, by reservation, and under each `Limit`. */
export class SeatCounts implements HeldSeats {
  private readonly byScope = new Map<string, Map<string, number>>();

  /** `beneath` gives counts that these are added to. */
  constructor(private readonly beneath?: HeldSeats) {}

  count(scope: string, name: string): number {
    return (this.byScope.get(scope)?.get(name) ?? 0) + (this.beneath?.count(scope, name) ?? 0);
  }

  add(scope: string, name: string, seats: number): void {
    let counts = this.byScope.get(scope);
    if (counts === undefined) {
      counts = new Map();
      this.byScope.set(scope, counts);
    }
    const sum = (counts.get(name) ?? 0) + seats;
    if (sum === 0) counts.delete(name);
    else counts.set(name, sum);
  }
}
