import { describe, expect, it } from "vitest";
import { parseNumber } from "./parse-number.ts";

describe("parseNumber", () => {
  it.each([
    ["12", 12],
    [" 1.5 ", 1.5],
    ["1.", 1],
    [".5", 0.5],
    ["1,200", 1200],
    ["０", 0],
    ["１，２００", 1200],
    ["９９．５", 99.5],
    ["１。５", 1.5],
    ["ー３", -3],
  ])("reads %j as %d", (text, number) => {
    expect(parseNumber(text)).toBe(number);
  });

  it.each(["", " ", "　"])("reads %j as blank, not as 0", (text) => {
    expect(parseNumber(text)).toBeNull();
  });

  it.each(["abc", "1,5", "0,500", "1 2", "0x10", "1e3", "Infinity", "-"])("does not guess at %j", (text) => {
    expect(parseNumber(text)).toBeNaN();
  });
});
