import { poolSchema } from "@usher/engine";
import { describe, expect, it } from "vitest";
import { entriesOf, poolKey } from "./inventory-edits.ts";
import { draftOf } from "./pool-draft.ts";

const matlab = (total, fields = {}) =>
  poolSchema.parse({ vendor: "MLM", feature: "MATLAB", servers: [{ host: "lic01", port: 1, total, ...fields }] });
const KEY = poolKey(matlab(1));
const edit = (base, edited, isRemoved = false) => ({ [KEY]: { base, draft: draftOf(edited), isRemoved } });
const states = (stored, edits) => entriesOf(stored, edits, "en").map(({ state }) => state);

describe("entriesOf", () => {
  it("sees no change in a pool that went through the form untouched", () => {
    const pool = matlab(1, { id: "main", limit: 0, manager: "rlm", costPerSeatHour: 0.5 });
    expect(states([pool], edit(pool, pool))).toEqual(["saved"]);
  });

  it("lets an id that was only the address follow the host", () => {
    const edits = edit(matlab(1), matlab(1));
    edits[KEY].draft.servers[0].host = "lic02";
    expect(entriesOf([matlab(1)], edits, "en")[0].pool.servers[0].id).toBe("lic02:1");
  });

  it("finds a conflict when the pool was changed or removed elsewhere", () => {
    expect(states([matlab(3)], edit(matlab(1), matlab(2)))).toEqual(["conflict"]);
    expect(states([], edit(matlab(1), matlab(2)))).toEqual(["conflict"]);
    expect(states([matlab(3)], edit(matlab(1), matlab(1), true))).toEqual(["conflict"]);
  });

  it("finds none when both made the same change, or the edit was typed back", () => {
    expect(states([matlab(2)], edit(matlab(1), matlab(2)))).toEqual(["saved"]);
    expect(states([], edit(matlab(1), matlab(1), true))).toEqual([]);
    expect(entriesOf([matlab(3)], edit(matlab(1), matlab(1)), "en")).toMatchObject([
      { state: "saved", pool: matlab(3) },
    ]);
  });
});
