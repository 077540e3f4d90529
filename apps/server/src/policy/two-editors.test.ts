import fc from "fast-check";
import { expect, it } from "vitest";
import { describeOnBothDatabases } from "../testing/databases.ts";
import { startTestServer } from "../testing/test-server.ts";
import { put, RULES, remove, rule } from "./testing/documents.ts";

const name = fc.constantFrom("a", "b", "c");
const step = fc.record({
  editor: fc.nat(1),
  action: fc.constantFrom("reload", "reload", "save", "save", "delete", "rename", "undo", "restore"),
  id: name,
  to: name,
  past: fc.nat(),
});

describeOnBothDatabases("two editors", (database) => {
  it("write over no saved change that they have not seen", async () => {
    const location = await database.create();
    const server = await startTestServer(location);
    const other = database.dialect === "postgres" ? await startTestServer(location) : server;
    const read = async () => {
      const { revision, rules, meta } = (await server.call("GET", `${RULES}?all=true`)).body;
      const entries = rules.map(({ id, description }, index) => [id, { description, version: meta[index].version }]);
      return { revision, rules: new Map(entries.filter(([id]) => id.length === 1)) };
    };
    /** What each editor has on screen, and the revision that they last made. */
    const editors = [
      { call: server.call, view: await read() },
      { call: other.call, view: await read() },
    ];
    const outcomes = { saved: 0, refused: 0 };

    async function act({ call, view, made }, { action, id, to, past }, description) {
      const version = view.rules.get(id)?.version ?? null;
      const save = (edits, headers = {}) => call("POST", "/edits", { body: { edits }, headers });
      if (action === "undo" && made) return call("POST", `/history/${made.revision}/restore`, { body: { undo: true } });
      if (action === "restore") {
        const { body } = await call("POST", `/history/${past % (view.revision + 1)}/preview?edits=true&findings=false`);
        return save(body.edits, { "If-Match": `"${view.revision}"` });
      }
      if (action === "delete") return save([remove("rule", id, version)]);
      if (action !== "rename" || to === id) return save([put("rule", rule(id, { description }), version)]);
      return save([remove("rule", id, version), { ...put("rule", rule(to, { description })), renamedFrom: id }]);
    }

    for (const [index, each] of fc.sample(step, { seed: 13, numRuns: 250 }).entries()) {
      const editor = editors[each.editor];
      const before = await read();
      if (each.action === "reload") {
        editor.view = before;
        continue;
      }
      const seen = each.action === "undo" && editor.made ? editor.made : editor.view;
      const { status } = await act(editor, each, `text ${index}`);
      const after = await read();
      expect(status).toBeOneOf([200, 409, 412]);
      outcomes[status === 200 ? "saved" : "refused"]++;
      if (status !== 200) expect(after).toEqual(before);
      for (const [id, old] of before.rules) {
        if (after.rules.get(id)?.version !== old.version) expect(seen.rules.get(id), `step ${index}`).toEqual(old);
      }
      if (after.revision > before.revision) editor.made = after;
    }
    expect(Math.min(outcomes.saved, outcomes.refused)).toBeGreaterThan(30);
  });
});
