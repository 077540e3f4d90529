import fc from "fast-check";
import { expect, test } from "vitest";
import { FRONT, isAhead, OrderedList } from "./ordered-list.ts";

test("it behaves as a sorted array does, across many chunks", () => {
  const step = fc.record({ priority: fc.nat(2), at: fc.nat(50), removes: fc.option(fc.nat(), { freq: 2 }) });
  fc.assert(
    fc.property(fc.array(step, { minLength: 900, maxLength: 1_500 }), fc.nat(3), (steps, rarity) => {
      const list = new OrderedList();
      const items = [];
      for (const [serial, { priority, at, removes }] of steps.entries()) {
        const item = { priority, at, serial };
        list.add(item);
        items.push(item);
        if (removes !== null && removes % 4 >= rarity) list.remove(items.splice(removes % items.length, 1)[0]);
      }
      items.sort((a, b) => (isAhead(a, b) ? -1 : 1));
      expect(list.toArray()).toEqual(items);
      expect([FRONT, ...items].map((item) => list.after(item))).toEqual([...items, undefined]);
      expect(items.map((item) => list.countThrough(item))).toEqual(items.map((_, index) => index + 1));
      for (const item of items) list.remove(item);
      expect([list.size, list.first]).toEqual([0, undefined]);
    }),
    { seed: 3, numRuns: 8 },
  );
});
