import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { serve } from "@hono/node-server";
import Sqlite from "better-sqlite3";
import { Hono } from "hono";

// The peer: as durable as Usher, with no rules, no validation and no access check.
// Its arguments are a directory, and "grouped" if the requests that arrive together are to share a commit.
const db = new Sqlite(join(process.argv[2] as string, "peer.db"));
db.exec("pragma journal_mode = wal; pragma synchronous = full");
db.exec("create table admissions (id text, vendor text, feature text, user text, seats integer)");
const insert = db.prepare("insert into admissions values (?, ?, ?, ?, ?)");

let group: { row: unknown[]; resolve(): void }[] = [];
const insertAll = db.transaction((rows: unknown[][]) => rows.map((row) => insert.run(row)));

function commitGroup(): void {
  const members = group;
  group = [];
  insertAll(members.map(({ row }) => row));
  for (const { resolve } of members) resolve();
}

function joinGroup(row: unknown[]): Promise<void> {
  if (group.length === 0) setImmediate(commitGroup);
  return new Promise((resolve) => group.push({ row, resolve }));
}

const isGrouped = process.argv[3] === "grouped";

const app = new Hono()
  .post("/api/v1/admissions", async (c) => {
    const { vendor, feature, user, seats } = await c.req.json();
    const id = randomUUID();
    if (isGrouped) await joinGroup([id, vendor, feature, user, seats]);
    else insert.run(id, vendor, feature, user, seats);
    return c.json({ id, server: "lic0.example.com:27000" }, 201);
  })
  .get("/seats", (c) => c.json(db.prepare("select sum(seats) from admissions").pluck().get()));

serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 }, ({ port }) => process.send?.(`http://127.0.0.1:${port}`));
