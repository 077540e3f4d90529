import { cleanUp } from "@usher/server/testing/scratch.ts";
import { startTestServer } from "@usher/server/testing/test-server.ts";
import fc from "fast-check";
import { afterAll, expect, test, vi } from "vitest";
import { stubBrowser } from "../../draft/testing/browser.ts";

const browser = stubBrowser();
const { draftEdits } = await import("../../draft/edits.ts");
const { useQuestions } = await import("../../draft/questions.ts");
const { saveEdits } = await import("../../draft/save-edits.ts");
const { toContent, toDocument, toDraft } = await import("../model/rule-draft.ts");
const { describeSite } = await import("../review/site.ts");
const { EditorStore } = await import("../state/editor-store.ts");
const { restoreDraft, toKept } = await import("./keeping.ts");
const { openDraft } = await import("./opening.ts");
const { saveDraft } = await import("../../draft/save-draft.ts");
const { editorForm } = await import("./editor-form.ts");

vi.setConfig({ testTimeout: 240_000 });

// Every value that is ever written is a mark of its own, so a change has vanished exactly when its mark has.
let lastMark = 0;
const mark = () => `<${++lastMark}>`;
const marksIn = (value) => JSON.stringify(value ?? null).match(/<\d+>/g) ?? [];
const FIELDS = {
  description: () => mark(),
  when: () => ({ type: "compare", fact: "user", op: "eq", value: mark() }),
  then: () => [{ kind: "Deny", params: { reason: mark() } }],
};

const server = await startTestServer();
afterAll(cleanUp);
const tokens = [await server.tokenFor("editor"), await server.tokenFor("admin")];
const savedRules = async () =>
  (await server.call("GET", "/rules/router-admission?all=true")).body.rules.filter(({ id }) => id.length === 1);

/** One person's tab. `shown` follows the undo history: the saved marks that each step of the draft was made from. */
class Person {
  store;
  openedAs;
  shown = [];
  /** Edits that wait for a click: a row of the list, a toast's Undo, or a restore's preview. */
  offer;

  step(act, shown = this.shown.at(-1)) {
    const before = this.store.draft;
    act();
    if (this.store.draft !== before) this.shown.push(shown);
  }

  async open(id) {
    const start = (await openDraft({ kind: "rule", id }, "en")) ?? toDraft("rule", { id, ...freshFields() });
    this.store = new EditorStore(start, describeSite([]), "en");
    this.openedAs = id;
    this.shown = [marksIn(start.seen)];
  }
}

const freshFields = () => Object.fromEntries(Object.entries(FIELDS).map(([name, make]) => [name, make()]));
const covered = { merges: 0, clashes: 0, renames: 0, deletions: 0, lostAnswers: 0 };

/** Runs a write, answering its questions, and holds it to the rule: nothing goes that its author was not shown. */
async function write(save, shown, { answer, losesAnswer }) {
  const before = await savedRules();
  const known = new Set(shown);
  const stop = useQuestions.subscribe(([question]) => {
    if (question === undefined) return;
    const { conflicts, onAnswer } = question.props;
    const choose = (_, clash) => {
      covered.clashes++;
      if (answer === "mine") for (const each of marksIn(clash.theirs)) known.add(each);
      return answer;
    };
    covered.merges++;
    covered.renames += conflicts.filter(({ renamedTo }) => renamedTo).length;
    covered.deletions += conflicts.filter(({ current }) => current === null).length;
    onAnswer(answer === "back" ? undefined : answer === "useTheirs" ? answer : choose);
  });
  browser.losesNextAnswer = losesAnswer;
  covered.lostAnswers += Number(losesAnswer);
  const saved = await save().catch((error) => expect(error.code).toBe("IdTaken") && undefined);
  browser.losesNextAnswer = false;
  stop();

  const after = await savedRules();
  const left = new Set(marksIn(after));
  expect(marksIn(before).filter((each) => !left.has(each) && !known.has(each))).toEqual([]);
  if (!saved) expect(after).toEqual(before);
  for (const { id, value } of saved?.edits ?? []) expect(after.find((rule) => rule.id === id) ?? null).toEqual(value);
  return saved;
}

const STEPS = {
  open: (person, { id }) => person.open(id),
  edit({ store }, { field }, person) {
    const content = toContent("rule", { ...toDocument(store.draft), [field]: FIELDS[field]() });
    person.step(() => store.replace({ ...store.draft, ...content }));
  },
  rename: ({ store }, { id }, person) => person.step(() => store.form.setValue("id", id)),
  undo({ store, shown }) {
    if (shown.length > 1) shown.pop();
    store.undo();
  },
  async discard({ store, openedAs }, _, person) {
    const latest = await openDraft({ kind: "rule", id: openedAs }, "en");
    if (latest) person.step(() => store.replace(latest), marksIn(latest.seen));
  },
  async reload(person) {
    const [kept, shown] = [JSON.stringify(toKept(person.store.draft)), person.shown.at(-1)];
    await person.open(person.openedAs);
    person.step(() => restoreDraft(person.store, JSON.parse(kept)), shown);
  },
  async save(person, how) {
    const { store } = person;
    const own = marksIn(toDocument(store.draft)).filter((each) => !person.shown.at(-1).includes(each));
    // A settled conflict is a step of its own, made from what the dialog showed.
    const stop = store.history.subscribe(({ present }) => person.shown.push(marksIn(present.seen)));
    const saved = await write(
      () => saveDraft(editorForm(store), { unanswered: { get() {}, set() {} } }, { onSaved() {}, onProposed() {} }),
      person.shown.at(-1),
      how,
    );
    stop();
    if (!saved) return;
    if (how.answer === "mine") expect(marksIn(await savedRules())).toEqual(expect.arrayContaining(own));
    person.offer = { edits: saved.undo, shown: marksIn(saved.edits.map(({ value }) => value)) };
    await person.open(store.draft.values.id || person.openedAs);
  },
  async offerDelete(person, { id }) {
    const seen = (await openDraft({ kind: "rule", id }, "en"))?.seen;
    if (seen) person.offer = { edits: draftEdits("rule", seen, null), shown: marksIn(seen) };
  },
  async offerRestore(person, { id, back }) {
    const { revision } = (await server.call("GET", "/lists")).body;
    const preview = await server.call(
      "POST",
      `/history/${Math.max(1, revision - back)}/preview?edits=true&findings=false`,
      {
        body: { item: { kind: "rule", id } },
      },
    );
    const { edits = [], changes } = preview.body;
    if (edits.length > 0) person.offer = { edits, shown: marksIn(changes) };
  },
  async click(person, how) {
    const { offer } = person;
    const saved = offer?.edits.length > 0 && (await write(() => saveEdits(offer.edits), offer.shown, how));
    if (saved) person.offer = { edits: saved.undo, shown: marksIn(saved.edits.map(({ value }) => value)) };
  },
};

const WEIGHTED = [...Object.keys(STEPS), "edit", "edit", "edit", "save", "save", "save", "click", "click"];
const anyStep = fc.record({
  who: fc.constantFrom(0, 1),
  name: fc.constantFrom(...WEIGHTED),
  id: fc.constantFrom("x", "x", "y", "z"),
  field: fc.constantFrom(...Object.keys(FIELDS)),
  back: fc.integer({ min: 1, max: 3 }),
  answer: fc.constantFrom("mine", "mine", "theirs", "useTheirs", "back"),
  losesAnswer: fc.constantFrom(true, ...Array(24).fill(false)),
});

test("whatever two people do, no saved change vanishes unseen", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.noBias(anyStep), { minLength: 1, maxLength: 40, size: "max" }), async (steps) => {
      const body = { rules: [{ id: "x", ...freshFields() }] };
      expect((await server.call("PUT", "/policy", { body, headers: { "If-Match": "*" } })).status).toBe(200);
      browser.connect(server.url, tokens[0]);
      const people = [new Person(), new Person()];
      for (const person of people) await person.open("x");
      for (const step of steps) {
        browser.connect(server.url, tokens[step.who]);
        await STEPS[step.name](people[step.who], step, people[step.who]);
      }
    }),
    { seed: 13, numRuns: 60 },
  );
  for (const [what, count] of Object.entries(covered)) expect(count, what).toBeGreaterThan(3);
});
