import { createRequire } from "node:module";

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

export const simjs = load();
