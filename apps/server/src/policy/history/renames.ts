import type { DocumentKind } from "@usher/engine";
import type { Database } from "../../store/store.ts";
import type { DocumentName } from "../edits.ts";
import { revisionTables } from "../revision-tables.ts";

interface Rename {
  revision: number;
  kind: DocumentKind;
  from: string;
  to: string;
}

/** An id that a document had from one revision up to, but not at, another. */
export interface Tenure extends DocumentName {
  from: number;
  until: number;
}

/** Follows documents through their changes of id. */
export class Renames {
  /** Oldest first. */
  private constructor(
    private readonly renames: readonly Rename[],
    private readonly head: number,
  ) {}

  static async read(db: Database, head: number): Promise<Renames> {
    const rows = await revisionTables(db)
      .selectFrom("revision_changes")
      .select(["revision", "kind", "renamed_from as from", "item_id as to"])
      .where("renamed_from", ">", "")
      .execute();
    const renames = (rows as Rename[]).filter(({ revision }) => revision <= head);
    return new Renames(
      renames.sort((a, b) => a.revision - b.revision),
      head,
    );
  }

  /** Today's id of the document that had this one after a revision. */
  idNow({ kind, id }: DocumentName, revision: number): string {
    return this.renames.reduce(
      (known, rename) =>
        rename.revision > revision && rename.kind === kind && rename.from === known ? rename.to : known,
      id,
    );
  }

  /** The ids that today's document has had, latest first. */
  tenures({ kind, id }: DocumentName): Tenure[] {
    const tenures: Tenure[] = [];
    let open: Tenure = { kind, id, from: 0, until: this.head + 1 };
    for (const rename of this.renames.toReversed()) {
      if (rename.kind !== kind || rename.to !== open.id) continue;
      tenures.push({ ...open, from: rename.revision });
      open = { kind, id: rename.from, from: 0, until: rename.revision };
    }
    return [...tenures, open];
  }
}
