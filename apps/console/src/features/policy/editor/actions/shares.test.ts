import { expect, test } from "vitest";
import { pool } from "../testing/documents.ts";
import { weightShares } from "./shares.ts";

const { servers } = pool("sim", { host: "a" }, { host: "a", port: 27001 }, { host: "b" }, { host: "c" });
const shares = (...entries) =>
  weightShares(
    entries.map(([target, weight]) => ({ target, weight })),
    servers,
  );

test("a bare host counts for each of its servers, and a server that is not listed weighs 1", () => {
  expect(shares(["a", 3], ["b:27000", 3])).toEqual({ listed: [60, 30], unlisted: { count: 1, percent: 10 } });
});

test("a server listed twice takes its first entry", () => {
  expect(shares(["a", 0], ["b", 1], ["b:27000", 50], ["c", 3]).listed).toEqual([0, 25, 0, 75]);
});
