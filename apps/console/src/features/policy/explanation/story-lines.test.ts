import { MINUTE_MS } from "@usher/engine";
import { expect, it } from "vitest";
import { storyLines } from "./story-lines.ts";

const waiting = (minute, cause, by, forRow) => ({
  atMs: minute * MINUTE_MS,
  step: "waiting",
  pool: { vendor: "MLM", feature: "MATLAB" },
  refusal: { outcome: "NoCapacity", cause, by },
  forRow,
});

it("tells a wait once, added up by cause", () => {
  const lines = storyLines(
    [
      { atMs: 0, step: "asked" },
      waiting(0, "setAside", undefined, 6),
      waiting(2, "limit", "cap"),
      waiting(5, "setAside", undefined, 8),
      waiting(6, "limit", "cap"),
      { atMs: 10 * MINUTE_MS, step: "admitted", server: "lic01:1" },
      { atMs: 10 * MINUTE_MS, step: "started" },
      { atMs: 40 * MINUTE_MS, step: "ended" },
    ],
    "en",
  );
  expect(lines.map(({ text }) => text)).toEqual([
    "Asked for seats",
    "Waited 10 mins in all:",
    "Admitted on lic01:1",
    "Started",
    "Released its seats after 30 mins",
  ]);
  expect(lines[1].causes).toEqual([
    "7 mins for MLM:MATLAB: At the limit of cap",
    "3 mins for MLM:MATLAB: Seats set aside for an overdue job (request 7 and 1 more)",
  ]);
});
