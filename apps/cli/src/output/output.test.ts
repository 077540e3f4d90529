import { expect, it } from "vitest";
import { progressBar } from "./progress.ts";
import { formatTable } from "./table.ts";

it("aligns numbers right, and keeps escape codes in a user's text off the terminal", () => {
  expect(
    formatTable(
      ["Name", "Seats"],
      [
        ["a\u001b[2J", 1],
        ["b", 12_000],
      ],
    ),
  ).toBe("Name    Seats\na [2J       1\nb      12,000");
});

it("draws a progress bar on a terminal only, and clears it", () => {
  const drawn = (isTTY) => {
    const writes = [];
    const bar = progressBar("Reading", { isTTY, write: (text) => writes.push(text) > 0 });
    for (const share of [0.5, 0.501, 1]) bar.update(share);
    bar.clear();
    return writes;
  };
  expect(drawn(true)).toEqual([
    expect.stringMatching(/Reading █{15}░{15} 50%/),
    expect.stringContaining("100%"),
    "\r\u001b[K",
  ]);
  expect(drawn(false)).toEqual([]);
});
