import { expect, test } from "vitest";
import { lookUpAddress } from "./host.ts";

test("a host's address is the one that the system gives, IPv4 first", () => {
  expect(lookUpAddress("localhost")).toBe("127.0.0.1");
  expect(lookUpAddress("127.1.2.3")).toBe("127.1.2.3");
});

test("a name that no host can have has no address, and is not taken for an option", () => {
  expect(lookUpAddress("")).toBeUndefined();
  expect(lookUpAddress("--help")).toBeUndefined();
});
