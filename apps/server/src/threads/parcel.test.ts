import { expect, it } from "vitest";
import { unwrap, wrap } from "./parcel.ts";

it("copies a value, but not its arrays that are in shared memory", () => {
  const shared = new Float64Array(new SharedArrayBuffer(80_000));
  const value = { names: new Map([[1, "a"]]), own: Uint32Array.of(1, 2), shared };
  const parcel = wrap(value);
  const arrived = unwrap(structuredClone(parcel));
  shared[7] = 0.5;
  expect(arrived).toEqual(value);
  value.own[0] = 9;
  expect([...arrived.own]).toEqual([1, 2]);
  expect(parcel.bytes.length).toBeLessThan(100);
});
