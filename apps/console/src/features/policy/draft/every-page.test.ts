import { applyEdits, documentId } from "@usher/engine";
import { cleanUp } from "@usher/server/testing/scratch.ts";
import { startTestServer } from "@usher/server/testing/test-server.ts";
import fc from "fast-check";
import { afterAll, describe, expect, test, vi } from "vitest";
import { stubBrowser } from "./testing/browser.ts";

const browser = stubBrowser();
const { toContent, toDocument, toDraft } = await import("../editor/model/rule-draft.ts");
const { describeSite } = await import("../editor/review/site.ts");
const { editorForm } = await import("../editor/saving/editor-form.ts");
const { EditorStore } = await import("../editor/state/editor-store.ts");
const { draftFrom, listForm } = await import("../lists/list-draft.ts");
const { overlayDraft, storedEntry } = await import("../../setup/servers/inventory-draft.ts");
const { inventoryForm } = await import("../../setup/servers/inventory-form.ts");
const { loadFromBase, loadProposed } = await import("./base.ts");
const { useQuestions } = await import("./questions.ts");
const { saveDraft } = await import("./save-draft.ts");

vi.setConfig({ testTimeout: 240_000 });

// Every value that is ever written is a mark of its own, so a change has vanished exactly when its mark has.
let lastMark = 0;
const mark = () => `m${++lastMark}m`;
const marksIn = (value) => JSON.stringify(value ?? null).match(/m\d+m/g) ?? [];
const user = () => ({ type: "compare", fact: "user", op: "eq", value: mark() });

function holder(value = undefined) {
  let held = value;
  return {
    get: () => held,
    set(next) {
      held = next;
    },
  };
}

/** Each page as its form and two fields to type in. `open` gives what the page does with a document that it has loaded. */
const PAGES = {
  rule: {
    id: (name) => name,
    make: (id) => ({ id, description: mark(), when: user(), then: [{ kind: "Deny" }] }),
    open(seen) {
      const store = new EditorStore(toDraft("rule", seen.document, seen), describeSite([]), "en");
      const change = (fields) =>
        store.replace({ ...store.draft, ...toContent("rule", { ...toDocument(store.draft), ...fields }) });
      return {
        form: editorForm(store),
        shown: () => toDocument(store.draft),
        type: (field) => change(field ? { description: mark() } : { when: user() }),
        rename: (id) => change({ id }),
      };
    },
  },
  list: {
    id: (name) => name,
    make: (id) => ({ id, description: mark(), values: [mark()] }),
    open(seen) {
      const [kept, initial] = [holder(), draftFrom(seen.document, seen)];
      const now = () => kept.get() ?? initial;
      return {
        form: listForm(kept, initial, "en"),
        shown: () => [now().description, now().text],
        type: (field) => kept.set({ ...now(), ...(field ? { description: mark() } : { text: mark() }) }),
        rename: (id) => kept.set({ ...now(), id }),
      };
    },
  },
  pool: {
    id: (name) => `MLM:${name}`,
    make: (feature) => ({
      vendor: "MLM",
      feature,
      servers: ["a", "b"].map((id) => ({ id, host: mark(), port: 1, total: 1 })),
    }),
    open(seen) {
      const [kept, stored] = [holder(), [storedEntry(seen.document, seen.version)]];
      const now = () => overlayDraft(stored, kept.get() ?? {}, "en").at(-1);
      const change = (fields) => kept.set({ [now().key]: { seen: now().seen, draft: { ...now().draft, ...fields } } });
      const retyped = (servers, at) => servers.with(at, { ...servers[at], host: mark() });
      return {
        form: inventoryForm(kept, stored, "en"),
        shown: () => now().draft,
        type: (field) => change({ servers: retyped(now().draft.servers, field) }),
        rename: (feature) => change({ feature }),
      };
    },
  },
};

const server = await startTestServer();
afterAll(cleanUp);
const tokens = [await server.tokenFor("editor"), await server.tokenFor("admin")];

async function storedDocuments(kind, proposalId) {
  const proposed = proposalId ? (await server.call("GET", `/proposals/${proposalId}`)).body.edits : [];
  return applyEdits(server.services.policy.current(), proposed)[`${kind}s`];
}

/** `x` is saved, and `y` is too, or else is new in the proposal. */
async function setUp(kind, isProposal) {
  const [x, y] = ["x", "y"].map(PAGES[kind].make);
  const body = { rules: [], lists: [], pools: [], [`${kind}s`]: isProposal ? [x] : [x, y] };
  expect((await server.call("PUT", "/policy", { body, headers: { "If-Match": "*" } })).status).toBe(200);
  const edits = [{ kind, id: PAGES[kind].id("y"), value: y }];
  return isProposal ? (await server.call("POST", "/proposals", { body: { title: "t", edits } })).body.id : undefined;
}

const anyStep = fc.record({
  who: fc.constantFrom(0, 1),
  name: fc.constantFrom("open", "rename", "rename", "type", "type", "type", "save", "save", "save"),
  id: fc.constantFrom("x", "y", "z"),
  field: fc.constantFrom(0, 1),
  answer: fc.constantFrom("mine", "mine", "theirs", "useTheirs", "back"),
  losesAnswer: fc.constantFrom(true, ...Array(15).fill(false)),
});

describe.each(Object.keys(PAGES))("on the page of a %s", (kind) => {
  test.each(["the saved policy", "a proposal"])("two people who edit %s lose nothing unseen", async (base) => {
    const covered = { merges: 0, renames: 0 };

    async function save(page, proposalId, { answer, losesAnswer }) {
      const [before, { revision }] = [await storedDocuments(kind, proposalId), server.services.policy.current()];
      const known = new Set(page.known);
      const own = marksIn(page.shown()).filter((each) => !known.has(each));
      let isAsked = false;
      const stop = useQuestions.subscribe(([question]) => {
        if (question === undefined) return;
        isAsked = true;
        covered.merges++;
        const choose = (_, clash) => {
          if (answer === "mine") for (const each of marksIn(clash.theirs)) known.add(each);
          return answer;
        };
        question.props.onAnswer(answer === "back" ? undefined : answer === "useTheirs" ? answer : choose);
      });
      browser.losesNextAnswer = losesAnswer;
      const saved = await saveDraft(page.form, { proposalId, unanswered: holder() }, { onSaved() {} }).catch(
        (error) => void expect(error.code).toBe("IdTaken"),
      );
      browser.losesNextAnswer = false;
      stop();

      const after = await storedDocuments(kind, proposalId);
      const left = marksIn(after);
      expect(marksIn(before).filter((each) => !left.includes(each) && !known.has(each))).toEqual([]);
      if (!saved) expect(after).toEqual(before);
      if (saved && (!isAsked || answer === "mine")) expect(left).toEqual(expect.arrayContaining(own));
      if (!isAsked) expect(after.length).toBeLessThanOrEqual(before.length);
      if (proposalId) expect(server.services.policy.current().revision).toBe(revision);
      if (saved?.edits.some(({ renamedFrom }) => renamedFrom)) covered.renames++;
      return saved || (isAsked && answer === "useTheirs");
    }

    await fc.assert(
      fc.asyncProperty(fc.array(fc.noBias(anyStep), { minLength: 1, maxLength: 50, size: "max" }), async (steps) => {
        const proposalId = await setUp(kind, base === "a proposal");
        async function open(name) {
          const ids = (await storedDocuments(kind, proposalId)).map(documentId);
          const id = ids.find((each) => each === PAGES[kind].id(name)) ?? ids[0];
          const seen = await loadFromBase(kind, id, await loadProposed(proposalId));
          return { ...PAGES[kind].open(seen), known: marksIn(seen) };
        }
        browser.connect(server.url, tokens[0]);
        const pages = [await open(steps[0].id), await open(steps[0].id)];
        for (const step of steps) {
          const { who, name, id, field } = step;
          browser.connect(server.url, tokens[who]);
          if (name === "type") pages[who].type(field);
          else if (name === "rename") pages[who].rename(id);
          else if (name === "open" || (await save(pages[who], proposalId, step))) pages[who] = await open(id);
        }
        if (proposalId === undefined) return;
        const promised = marksIn(await storedDocuments(kind, proposalId)).sort();
        expect(
          (await server.call("POST", `/proposals/${proposalId}/apply`, { headers: { "If-Match": "*" } })).status,
        ).toBe(200);
        expect(marksIn(await storedDocuments(kind)).sort()).toEqual(promised);
      }),
      { seed: 21, numRuns: 30 },
    );
    for (const [what, count] of Object.entries(covered)) expect(count, what).toBeGreaterThan(3);
  });
});
