import { beforeEach, expect, test, vi } from "vitest";
import * as z from "zod";
import { MemoryStorage, stubBrowser } from "./testing/browser.ts";

vi.setConfig({ testTimeout: 60_000 });

let local: MemoryStorage;
beforeEach(() => {
  local = new MemoryStorage();
});

async function openTab(user = "ana", session = new MemoryStorage()) {
  const { events } = stubBrowser(local, session);
  vi.resetModules();
  const { keptDraft } = await import("./kept-draft.ts");
  return {
    kept: keptDraft("rule.new", z.string(), user),
    session,
    close: () => events.dispatchEvent(new Event("pagehide")),
  };
}

const offered = ({ kept }) => kept.state.getState().others.map(({ value }) => value);

test("a tab that saves its draft leaves another tab's alone, which comes back after a reload", async () => {
  const first = await openTab();
  first.kept.set("first");
  const second = await openTab();
  expect([second.kept.get(), offered(second)]).toEqual([undefined, ["first"]]);
  second.kept.set("second");
  second.kept.set(undefined);
  first.close();
  expect((await openTab("ana", first.session)).kept.get()).toBe("first");
});

test("a duplicated tab does not write over the one that it came from", async () => {
  const first = await openTab();
  first.kept.set("first");
  const copy = await openTab("ana", Object.assign(new MemoryStorage(), first.session));
  copy.kept.set("copy");
  expect(offered(await openTab()).sort()).toEqual(["copy", "first"]);
});

test("what a closed tab left goes to the next tab, once, and to nobody else", async () => {
  const first = await openTab();
  first.kept.set("left");
  first.close();
  const stranger = await openTab("bo", first.session);
  expect([stranger.kept.get(), offered(stranger)]).toEqual([undefined, []]);
  stranger.close();
  const next = await openTab();
  expect([next.kept.get(), offered(next)]).toEqual(["left", []]);
});

test("a draft that the browser has no room for stays in the page, which warns before it is left", async () => {
  const { kept } = await openTab();
  vi.spyOn(MemoryStorage.prototype, "setItem").mockImplementationOnce(() => {
    throw new DOMException("Full", "QuotaExceededError");
  });
  kept.set("large");
  expect(kept.state.getState()).toMatchObject({ value: "large", isStored: false });
});
