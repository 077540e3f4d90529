import type { RequestTable } from "@usher/simulator";
import { simjs } from "./simjs.ts";

/** When each job starts, first come first served, on one pool of `seats`. One entity runs them all, which is simjs's quickest form. */
export function simjsStarts({ count, atMs, durationMs, seats: wanted }: RequestTable, seats: number): Float64Array {
  const starts = new Float64Array(count);
  const pool = new simjs.Buffer("seats", seats, seats);
  class Cluster extends simjs.Entity {
    start(): void {
      this.expect(0);
    }

    expect(job: number): void {
      this.setTimer((atMs[job] as number) - this.time()).done(() => {
        this.getBuffer(pool, wanted[job] as number).done(() => {
          starts[job] = this.time();
          this.setTimer(durationMs[job] as number).done(() => this.putBuffer(pool, wanted[job] as number));
        });
        if (job + 1 < count) this.expect(job + 1);
      });
    }
  }
  const sim = new simjs.Sim();
  sim.addEntity(Cluster);
  sim.simulate(Number.MAX_SAFE_INTEGER);
  return starts;
}
