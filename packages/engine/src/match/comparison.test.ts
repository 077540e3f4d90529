import fc from "fast-check";
import { expect, test } from "vitest";
import { foldCase, formatAddress, localClock, matchesFolded, parseAddress, parseNetwork } from "../index.ts";

const matches = (pattern, value) => matchesFolded(foldCase(pattern), value);

test("a pattern means what the same regular expression means", () => {
  const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 7 });
  fc.assert(
    fc.property(text("a", "B", ".", "*", "?", "😀"), text("A", "b", ".", "😀", "*"), (pattern, value) => {
      const source = pattern.replaceAll(".", "\\.").replaceAll("*", ".*").replaceAll("?", ".");
      return matches(pattern, value) === new RegExp(`^${source}$`, "iu").test(value);
    }),
    { seed: 1, numRuns: 5_000 },
  );
});

test("a pattern of many stars is answered", () => {
  expect(matches(`${"*a".repeat(500)}*b`, "a".repeat(1_024))).toBe(false);
});

test("case is ignored beyond ASCII, a character at a time", () => {
  expect([matches("ΟΔΟΣ*", "οδοσx"), matches("οδος", "ΟΔΟΣ"), matches("stra?e", "STRAßE"), matches("?", "İ")]).toEqual([
    true,
    true,
    true,
    true,
  ]);
});

test.each([
  ["10.0.0.0/8", "10.255.0.1", true],
  [" 10.0.0.0/8　", "10.255.0.1", true],
  ["10.1.2.3/8", "10.0.0.0", true],
  ["10.0.0.0/8", "11.0.0.0", false],
  ["10.0.0.0/8", "::ffff:10.0.0.1", true],
  ["::ffff:10.0.0.0/104", "10.0.0.1", true],
  ["2001:db8::/32", "2001:DB8:1::5", true],
  ["::/0", "10.0.0.1", false],
  ["0.0.0.0/0", "::1", false],
])("%s holding %s is %s", (cidr, address, expected) => {
  const { first, last } = parseNetwork(cidr);
  expect(parseAddress(address) >= first && parseAddress(address) <= last).toBe(expected);
});

test("names and short forms are no addresses or networks", () => {
  expect(["login1", "10", "0x7f.1", "10.0.0.256", "cafe"].filter((text) => parseAddress(text) !== undefined)).toEqual(
    [],
  );
  expect(["10.0.0.0", "10/8", "10.0.0.0/33", "::/129"].filter(parseNetwork)).toEqual([]);
});

test("an address is written as it was read", () => {
  expect(["10.1.2.3", "2001:db8::1"].map((text) => formatAddress(parseAddress(text)))).toEqual([
    "10.1.2.3",
    "2001:db8::1",
  ]);
});

test("local time starts at midnight and follows a change of the clocks", () => {
  const clock = localClock("Europe/Berlin");
  expect(clock(Date.parse("2027-03-27T23:00:00Z"))).toEqual({ day: "Sun", minuteOfDay: 0 });
  expect(clock(Date.parse("2027-03-28T01:00:00Z"))).toEqual({ day: "Sun", minuteOfDay: 180 });
});
