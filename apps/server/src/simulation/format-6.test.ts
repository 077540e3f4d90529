import { copyFileSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { expect, it } from "vitest";
import { storeFile } from "../store/sqlite.ts";
import { scratchDir } from "../testing/scratch.ts";
import { startTestServer } from "../testing/test-server.ts";
import { denying, finishedRun } from "./testing/site.ts";

it("opens the drafts, runs and workloads of a store of format 6", async () => {
  const dataDir = scratchDir();
  copyFileSync(new URL("../store/fixtures/format-6.db", import.meta.url), storeFile(dataDir));
  const db = new Sqlite(storeFile(dataDir));
  const rule = denying("renamed", "ana");
  const draft = JSON.stringify({ rule, replaces: "prepaid-first" });
  db.prepare("update scenarios set document = json_set(document, '$.settings.draft', json(?))").run(draft);
  const runId = db.prepare("select id from simulation_runs").pluck().get();
  db.close();

  const server = await startTestServer({ dataDir });
  const get = async (path) => (await server.call("GET", path)).body;
  const [{ settings }] = (await get("/scenarios")).scenarios;
  expect(settings.edits).toEqual([
    { kind: "rule", id: "prepaid-first", value: null },
    { kind: "rule", id: "renamed", value: rule },
  ]);
  expect((await get(`/runs/${runId}`)).settings).toMatchObject({ workloadId: settings.workloadId, waiting: true });

  const { id, report } = await finishedRun(server, settings);
  expect(report.edited.map(({ change }) => change)).toEqual(["added", "deleted"]);
  const [{ request }] = (await get(`/runs/${id}/rows`)).rows;
  for (const field of ["job", "priority", "timeLimitMs", "giveUpMs"]) expect(request).not.toHaveProperty(field);
});
