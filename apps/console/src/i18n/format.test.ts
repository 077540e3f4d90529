import { describe, expect, it } from "vitest";
import { createFormat } from "./format.ts";

describe("createFormat", () => {
  const english = createFormat("en-GB", "Europe/Berlin");
  const japanese = createFormat("ja-JP", "Asia/Tokyo");

  it("shows times in the given zone, with midnight as 00:00", () => {
    expect(english.dateTime("2027-02-28T23:00:00Z")).toBe("1 Mar 2027, 00:00");
    expect(japanese.dateTime("2027-02-28T23:00:00Z")).toBe("2027/03/01 8:00");
  });

  it("gives a duration in the largest unit that fits", () => {
    expect([0, 250, 5_400_000].map(japanese.duration)).toEqual(["0 秒", "250 ms", "1.5 時間"]);
  });

  it("says how long ago something was", () => {
    expect(english.relative(0, 330_000)).toBe("5 minutes ago");
  });
});
