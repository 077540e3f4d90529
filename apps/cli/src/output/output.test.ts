import { expect, it, onTestFinished, vi } from "vitest";
import { guardConsole, printable } from "./print.ts";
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

it("spells out the controls in whatever is logged, and leaves JSON its value", () => {
  const logs = [vi.spyOn(console, "log"), vi.spyOn(console, "error")].map((spy) => spy.mockImplementation(() => {}));
  onTestFinished(() => void vi.restoreAllMocks());
  guardConsole();
  const name = "ana\u001b]0;x\u0007\u009b\u202e\r100%s";
  console.error(`${name}\n\tnext`);
  console.log(JSON.stringify(name));
  expect(logs[1]).toHaveBeenCalledWith("ana\\u001b]0;x\\u0007\\u009b\\u202e\\u000d100%s\n\tnext");
  expect(logs[0].mock.calls[0][0]).toMatch(/^[ -~]+$/);
  expect(JSON.parse(logs[0].mock.calls[0][0])).toBe(name);
  expect(printable("a\u202eb\nc")).toBe("a\\u202eb c");
});
