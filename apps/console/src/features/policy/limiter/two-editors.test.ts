import { cleanUp } from "@usher/server/testing/scratch.ts";
import { startTestServer } from "@usher/server/testing/test-server.ts";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { stubBrowser } from "../draft/testing/browser.ts";

const browser = stubBrowser();
const { onTopOf, saveKept, withChange } = await import("./limiter-draft.ts");

const server = await startTestServer();
afterAll(cleanUp);
const token = await server.tokenFor("admin");
const stored = async () => (await server.call("GET", "/limiter/settings")).body;

// Every value that is typed is new, so a change has vanished exactly when its value has.
let lastMark = 100;
const FIELDS = ["waitMs", "admins"];
const mark = (field) => (field === "waitMs" ? ++lastMark : [`admin${++lastMark}`]);

const anyStep = fc.record({
  who: fc.constantFrom(0, 1),
  name: fc.constantFrom("type", "type", "save", "save", "refetch", "keepMine", "keepMine", "discard"),
  field: fc.constantFrom(...FIELDS),
  losesAnswer: fc.boolean(),
});

test("two people who edit the limiter lose nothing unseen", async () => {
  const covered = { saves: 0, refusals: 0, merges: 0 };
  browser.connect(server.url, token);
  await fc.assert(
    fc.asyncProperty(fc.array(fc.noBias(anyStep), { minLength: 10, maxLength: 40, size: "max" }), async (steps) => {
      const start = await stored();
      const pages = [0, 1].map(() => ({ saved: start, draft: undefined, typed: {} }));
      for (const { who, name, field, losesAnswer } of steps) {
        const page = pages[who];
        if (name === "type") {
          page.typed[field] = mark(field);
          page.draft = withChange(page.draft, { [field]: page.typed[field] }, page.saved, false);
        } else if (name === "refetch") page.saved = await stored();
        else if (name === "discard") Object.assign(page, { draft: undefined, typed: {} });
        else if (name === "keepMine" && page.draft && page.draft.base.revision !== page.saved.revision) {
          page.draft = onTopOf(page.draft, page.saved);
          covered.merges++;
        } else if (name === "save" && page.draft) {
          const before = await stored();
          browser.losesNextAnswer = losesAnswer;
          const kept = { get: () => page.draft, set: (draft) => Object.assign(page, { draft }) };
          const saved = await saveKept(kept, () => {}).catch((error) => void expect(error.status).toBe(0));
          const after = await stored();
          if (saved) expect(before.revision).toBe(page.saved.revision);
          expect(after.settings).toMatchObject({ ...before.settings, ...(saved && page.typed) });
          if (saved) page.typed = {};
          else expect(page.draft.form).toMatchObject(page.typed);
          covered[saved ? "saves" : "refusals"]++;
          page.saved = after;
        }
      }
    }),
    { seed: 21, numRuns: 30 },
  );
  for (const [what, count] of Object.entries(covered)) expect(count, what).toBeGreaterThan(3);
}, 120_000);
