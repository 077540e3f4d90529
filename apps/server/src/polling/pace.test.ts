import { expect, it } from "vitest";
import { Pace } from "./pace.ts";

function pollTimes(takesMs: number, isWanted: (now: number) => boolean, untilMs: number) {
  const pace = new Pace(60_000);
  const times: number[] = [];
  for (let now = 0; now <= untilMs; now += 250) {
    if (pace.due(now, () => isWanted(now)) === undefined) continue;
    pace.tried(now);
    pace.polled(now, now + takesMs);
    times.push(now / 1000);
  }
  return times;
}

it("polls at once, then at the interval, and every 2 s while jobs want the seats", () => {
  const isWanted = (now) => now >= 70_000 && now < 75_000;
  expect(pollTimes(50, isWanted, 140_000)).toEqual([0, 60, 70, 72, 74, 134]);
});

it("never takes more than a tenth of a slow server's time", () => {
  expect(pollTimes(700, () => true, 20_000)).toEqual([0, 7, 14]);
  expect(pollTimes(9000, () => false, 200_000)).toEqual([0, 90, 180]);
});
