import { poolSchema } from "@usher/engine";
import { describe, expect, it } from "vitest";
import { draftFromEdits, inventoryDraftSchema, inventoryEdits, overlayDraft, storedEntry } from "./inventory-draft.ts";
import { toPoolDraft } from "./pool-draft.ts";

const pool = (total, fields = {}, feature = "MATLAB") =>
  poolSchema.parse({ vendor: "MLM", feature, servers: [{ host: "lic01", port: 1, total, ...fields }] });
const KEY = "MLM:MATLAB";
const change = (base, edited, isRemoved = false) => ({
  [`MLM:${base.feature}`]: { seen: { document: base, version: 1 }, draft: toPoolDraft(edited), isRemoved },
});
const entries = (stored, draft) =>
  overlayDraft(
    stored.map((each) => storedEntry(each, 2)),
    inventoryDraftSchema.parse(JSON.parse(JSON.stringify(draft))),
    "en",
  );
const edits = (stored, draft) => inventoryEdits(entries(stored, draft));

describe("the inventory's draft", () => {
  it("has no edit for a pool that went through the form and storage untouched", () => {
    const expiries = [{ date: "2028-06-30", seats: 1 }, { date: "2029-01-01" }];
    const full = pool(1, { id: "main", limit: 0, manager: "rlm", costPerSeatHour: 0.5, expiries });
    expect(edits([full], change(full, full))).toEqual([]);
  });

  it("keeps a yearly price only while the server is prepaid", () => {
    const priced = pool(1, { pricePerSeatYear: 1200 });
    const draft = change(priced, priced);
    expect(edits([priced], draft)).toEqual([]);
    draft[KEY].draft.servers[0].costPerSeatHour = 2;
    expect(edits([priced], draft)[0].value).toEqual(pool(1, { costPerSeatHour: 2 }));
  });

  it("lets an id that was only the address follow the host", () => {
    const draft = change(pool(1), pool(1));
    draft[KEY].draft.servers[0].host = "lic02";
    expect(entries([pool(1)], draft)[0].pool.servers[0].id).toBe("lic02:1");
  });

  it("keeps both a typed price and a total that was imported meanwhile", () => {
    const draft = change(pool(1), pool(1, { costPerSeatHour: 2 }));
    expect(entries([pool(9)], draft)).toMatchObject([{ state: "changed", elsewhere: "merged" }]);
    expect(edits([pool(9)], draft)).toMatchObject([{ value: pool(9, { costPerSeatHour: 2 }), version: 2 }]);
  });

  it("keeps the version that was seen where the changes clash, so that saving asks", () => {
    expect(edits([pool(3)], change(pool(1), pool(2)))).toMatchObject([{ value: pool(2), version: 1 }]);
    expect(edits([], change(pool(1), pool(2)))).toMatchObject([{ value: pool(2), version: 1 }]);
    expect(edits([pool(3)], change(pool(1), pool(1), true))).toMatchObject([{ value: null, version: 1 }]);
  });

  it("has nothing to save when both made the same change, or the change was typed back", () => {
    expect(edits([pool(2)], change(pool(1), pool(2)))).toEqual([]);
    expect(entries([], change(pool(1), pool(1), true))).toEqual([]);
    expect(entries([pool(3)], change(pool(1), pool(1)))).toMatchObject([{ state: "saved", pool: pool(3) }]);
  });

  it("edits each name once when two pools swap names", () => {
    const [one, other] = [pool(1), pool(2, {}, "Simulink")];
    const draft = { ...change(one, pool(1, {}, "Simulink")), ...change(other, pool(2)) };
    expect(edits([one, other], draft)).toEqual([
      { kind: "pool", id: "MLM:Simulink", value: pool(1, {}, "Simulink"), base: other, version: 1 },
      { kind: "pool", id: KEY, value: pool(2), base: one, version: 1 },
    ]);
  });

  it("comes back whole from its edits", () => {
    const stored = [pool(1), pool(2, {}, "old"), pool(3, {}, "gone")];
    const draft = {
      ...change(stored[0], pool(5)),
      ...change(stored[1], pool(2, {}, "renamed")),
      ...change(stored[2], stored[2], true),
      "new 1": { draft: toPoolDraft(pool(4, {}, "added")) },
    };
    const made = edits(stored, draft);
    expect(made).toHaveLength(5);
    expect(edits(stored, draftFromEdits(made))).toEqual(made);
  });
});
