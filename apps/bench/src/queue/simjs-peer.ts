import { createRequire } from "node:module";
import type { RequestTable } from "@usher/simulator";

interface Pending {
  done(callback: () => void): Pending;
}

interface Entity {
  time(): number;
  setTimer(duration: number): Pending;
  getBuffer(buffer: object, amount: number): Pending;
  putBuffer(buffer: object, amount: number): Pending;
}

interface Simjs {
  Sim: new () => { addEntity(kind: new () => Entity): Entity; simulate(until: number): void };
  Entity: new () => Entity;
  Buffer: new (name: string, capacity: number, initial: number) => object;
}

/** The package is a browser bundle, which exports only to `window`. */
function load(): Simjs {
  const window: { Sim?: Simjs } = {};
  Reflect.set(globalThis, "window", window);
  createRequire(import.meta.url)("simjs");
  Reflect.deleteProperty(globalThis, "window");
  return window.Sim as Simjs;
}

const simjs = load();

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
