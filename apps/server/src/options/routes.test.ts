import { expect, it } from "vitest";
import { describeOnBothDatabases } from "../testing/databases.ts";
import { startTestServer } from "../testing/test-server.ts";

const FILE =
  "\uFEFF# Site policy\r\nGROUP design ana ben\r\nEXCLUDE solver USER cy\r\nMAX 4 solver GROUP design\r\nTIMEOUTALL 900\r\n";
const is = (fact, value) => ({ type: "compare", fact, op: "eq", value });

describeOnBothDatabases("an options file", (database) => {
  it("gets the saved rules, as they are added, changed and deleted", async () => {
    const server = await startTestServer(await database.create());
    const call = (method, path, body?, options?) => server.call(method, path, { body, ...options });
    const write = (text) => call("POST", "/export/options?vendor=acme", text, { as: "viewer" });
    const save = async (edits) => {
      const basedOn = (await call("POST", "/import/options?vendor=acme", "#")).body.revision;
      expect((await call("POST", "/edits", { edits, basedOn })).status).toBe(200);
    };
    await call("PUT", "/pools", {
      pools: [{ vendor: "acme", feature: "solver", servers: [{ host: "lic1", port: 27000, total: 9 }] }],
    });
    for (const user of ["ana", "ana", "dee"])
      await call("POST", "/admissions", { vendor: "acme", feature: "solver", user, clientHost: "n1" });

    expect((await write("")).body).toMatchObject({ text: "", changed: false, left: [] });
    expect(await write(FILE)).toMatchObject({ status: 409, body: { code: "ImportFirst", lines: [2, 3, 4] } });
    expect((await write("hello")).body.code).toBe("NotAnOptionsFile");

    const { edits } = (await call("POST", "/import/options?vendor=acme", FILE)).body;
    await save(edits);
    expect((await write(FILE)).body).toMatchObject({ text: FILE, changed: false });

    const [exclude, max] = edits.filter(({ kind }) => kind === "rule");
    const deny = (id, when) => ({
      kind: "rule",
      id,
      value: { id, when, then: [{ kind: "Deny", params: {} }], desktops: true },
    });
    await save([
      { ...exclude, value: null },
      { ...max, value: { ...max.value, then: [{ kind: "Limit", params: { seats: 1 } }] } },
      deny("no-dee", is("user", "dee")),
      deny("no-short", is("queue", "short")),
    ]);
    const { body } = await write(FILE);
    const said = (text) => text.split("\r\n").filter((line) => /^\w/.test(line));
    expect(said(body.text)).toEqual([
      "GROUP design ana ben",
      "TIMEOUTALL 900",
      "EXCLUDEALL USER dee",
      "MAX 1 solver GROUP design",
    ]);
    expect(body).toMatchObject({
      left: [{ id: "no-short" }],
      newlyRefused: [
        { user: "ana", seats: 2, limit: 1 },
        { user: "dee", feature: "solver" },
      ],
      recent: { days: 30, users: 2 },
    });
    expect((await write(body.text)).body.changed).toBe(false);

    await save([{ kind: "rule", id: "no-dee", value: null }]);
    expect(said((await write(body.text)).body.text)).not.toContain("EXCLUDEALL USER dee");
  });
});
