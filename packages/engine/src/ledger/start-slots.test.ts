import fc from "fast-check";
import { expect, it } from "vitest";
import { StartSlots } from "./start-slots.ts";

const throttle = (maxPerSecond: number, maxHoldSeconds: number) => ({ maxPerSecond, maxHoldSeconds, ruleId: "pace" });

it("offers the earliest slot that a search of every millisecond finds, whatever was booked or cancelled", () => {
  const step = fc.record({
    gapMs: fc.constantFrom(0, 1, 250, 999, 1000),
    limit: fc.integer({ min: 0, max: 4 }),
    holdSeconds: fc.constantFrom(0, 0.5, 3),
    leaves: fc.boolean(),
  });
  const property = fc.property(fc.array(step, { maxLength: 40, size: "max" }), (steps) => {
    const slots = new StartSlots();
    const starts: number[] = [];
    let now = 0;
    for (const { gapMs, limit, holdSeconds, leaves } of steps) {
      now += gapMs;
      let slot = limit === 0 ? now : Math.max(now, ...starts);
      while (limit > 0 && starts.filter((start) => start > slot - 1000 && start <= slot).length >= limit) slot++;

      const offer = slots.offer(limit === 0 ? undefined : throttle(limit, holdSeconds), now);
      const holdEnd = now + holdSeconds * 1000;
      if (slot > holdEnd) {
        const retryAfterSeconds = Math.ceil((slot - holdEnd) / 1000);
        expect(offer).toEqual({ outcome: "ThrottleDeferred", atMs: holdEnd, retryAfterSeconds });
        continue;
      }
      expect(offer).toEqual({ outcome: "Start", atMs: slot });
      slots.book(slot, now);
      if (leaves && slot > now) slots.cancel(slot);
      else starts.push(slot);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
