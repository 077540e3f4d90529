import { hash } from "node:crypto";
import type { Kysely } from "kysely";
import type { Database } from "../store/store.ts";
import type { Change } from "./changes.ts";
import { documentKey } from "./edits.ts";

/** The log of changes is the only copy: the set as it stands is each document's latest change. */
export type RevisionTables = {
  revisions: {
    revision: number;
    /** `UNFINISHED` until all its changes are in. */
    entry: string;
    /** Everyone whom the entry names, in lower case, to search by. */
    actor: string | null;
    write_key: string | null;
    request_digest: string | null;
  };
  revision_changes: {
    revision: number;
    /** The changes that history shows come first, `changeCount` of them. */
    position: number;
    /** A hash of kind and id, because a pool's label can be too long for an index. */
    item_key: string;
    kind: Change["kind"];
    item_id: string;
    before_json: string | null;
    after_json: string | null;
    /** `before_json` is then the document of that id, whose deletion has a row of its own. */
    renamed_from: string | null;
  };
};

export const UNFINISHED = "";
export const ROWS_PER_READ = 500;

export function revisionTables(db: Database): Kysely<RevisionTables> {
  return db.withTables<RevisionTables>();
}

export function itemKey(name: Pick<Change, "kind" | "id">): string {
  return hash("sha256", documentKey(name), "base64url");
}

export function fromColumn(json: string | null): Change["after"] {
  return json === null ? null : JSON.parse(json);
}
