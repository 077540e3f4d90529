import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { serve } from "@hono/node-server";
import Sqlite from "better-sqlite3";
import { Hono } from "hono";

// The peer: as durable as Usher, with no rules, no validation and no access check.
// It commits each request. Its argument is a directory.
const db = new Sqlite(join(process.argv[2] as string, "peer.db"));
db.exec("pragma journal_mode = wal; pragma synchronous = full");
db.exec("create table admissions (id text, vendor text, feature text, user text, seats integer)");
const insert = db.prepare("insert into admissions values (?, ?, ?, ?, ?)");

const app = new Hono()
  .post("/api/v1/admissions", async (c) => {
    const { vendor, feature, user, seats } = await c.req.json();
    const id = randomUUID();
    insert.run(id, vendor, feature, user, seats);
    return c.json({ id, server: "lic0.example.com:27000" }, 201);
  })
  .get("/seats", (c) => c.json(db.prepare("select sum(seats) from admissions").pluck().get()));

serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 }, ({ port }) => process.send?.(`http://127.0.0.1:${port}`));
