import fc from "fast-check";
import { expect, it } from "vitest";
import { Agenda } from "./agenda.ts";

it("gives steps back by time, then phase, then input position", () => {
  const steps = fc.array(fc.tuple(fc.nat(5), fc.constantFrom(0, 1, 2), fc.nat(999_999)), { maxLength: 200 });
  fc.assert(
    fc.property(steps, (given) => {
      const agenda = new Agenda();
      for (const step of given) agenda.add(...step);
      const taken = given.map(() => [agenda.nextTime, agenda.nextPhase, agenda.take()]);
      expect(taken).toEqual(given.toSorted((a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2]));
      expect(agenda.nextTime).toBe(Infinity);
    }),
    { seed: 1 },
  );
});
