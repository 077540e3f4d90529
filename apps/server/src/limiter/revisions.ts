import { type LimiterSettings, limiterSettingsSchema } from "@usher/limiter";
import { z } from "zod";
import type { Database } from "../store/store.ts";

type Tables = { limiter_revisions: { revision: number; saved_at: number; author: string; settings: string } };

export const revisionSchema = z.object({
  revision: z.int(),
  savedAt: z.iso.datetime().optional(),
  author: z.string().optional(),
  settings: limiterSettingsSchema,
});
export type LimiterRevision = z.output<typeof revisionSchema>;

/** What applies until an admin first saves. */
export const UNSAVED: LimiterRevision = { revision: 0, settings: limiterSettingsSchema.parse({}) };

/** Newest first. */
export async function readRevisions(db: Database, limit: number, before?: number): Promise<LimiterRevision[]> {
  const all = db.withTables<Tables>().selectFrom("limiter_revisions").selectAll().orderBy("revision", "desc");
  const rows = await (before === undefined ? all : all.where("revision", "<", before)).limit(limit).execute();
  return rows.map(({ revision, saved_at, author, settings }) => ({
    revision,
    savedAt: new Date(saved_at).toISOString(),
    author,
    settings: JSON.parse(settings),
  }));
}

export async function readLatest(db: Database): Promise<LimiterRevision> {
  return (await readRevisions(db, 1))[0] ?? UNSAVED;
}

export async function addRevision(
  db: Database,
  revision: number,
  settings: LimiterSettings,
  author: string,
  now: number,
): Promise<void> {
  await db
    .withTables<Tables>()
    .insertInto("limiter_revisions")
    .values({ revision, saved_at: now, author, settings: JSON.stringify(settings) })
    .execute();
}
