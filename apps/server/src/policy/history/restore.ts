import { DOCUMENT_KINDS, listsUsedBy, type PolicyDocument, type PolicySet } from "@usher/engine";
import { z } from "zod";
import { type Change, findDocument, replaceSections, replacing, type WritePlan } from "../changes.ts";
import { type DocumentName, documentNameSchema, madeFrom, type VersionedEdit } from "../edits.ts";
import { type SavedPolicy, savedVersion } from "../policy-state.ts";
import type { PolicyService } from "../service.ts";
import type { Renames } from "./renames.ts";

type PastSet = PolicySet & { revision: number };

export const restoreSchema = z.strictObject({
  kinds: z
    .array(z.enum(DOCUMENT_KINDS))
    .min(1)
    .default(["rule", "reservation", "list", "pool"])
    .describe("Checks are left out by default: today's judge the restored rules, and are kept"),
  item: documentNameSchema.optional().describe("Only this, whatever `kinds` says"),
  undo: z.boolean().optional().describe("Reverse what the revision did, in place of going back to it"),
  withLists: z.boolean().optional().describe("Also bring back the deleted lists that what is restored reads"),
});

/** The document as it was, under the id that it had then. `name` is that id or today's. */
function restoreDocument(past: PastSet, name: DocumentName, renames: Renames): WritePlan {
  const { kind } = name;
  const tenure = renames.tenures(name).find(({ from }) => from <= past.revision);
  const idThen = findDocument(past, kind, name.id) ? name.id : (tenure?.id ?? name.id);
  const document = findDocument(past, kind, idThen);
  return { edits: replacing(kind, document ? renames.idNow({ kind, id: idThen }, past.revision) : name.id, document) };
}

export async function restorePlan(
  saved: PolicySet,
  past: PastSet,
  { kinds, item }: z.output<typeof restoreSchema>,
  renames: Renames,
): Promise<WritePlan> {
  if (item) return restoreDocument(past, item, renames);
  return replaceSections(saved, Object.fromEntries(kinds.map((kind) => [`${kind}s`, past[`${kind}s`]])));
}

/** Made from the revision itself, so that a later change to one of its documents is a conflict. */
export function undoPlan(revision: number, changes: readonly Change[], item?: DocumentName): WritePlan {
  const chosen = changes.filter(
    ({ kind, id, renamedFrom }) => !item || (kind === item.kind && [id, renamedFrom].includes(item.id)),
  );
  const edits = chosen.flatMap(({ kind, id, before }) =>
    kind === "poolOrder" ? [] : replacing(kind, id, before as PolicyDocument | null),
  );
  const poolOrder = chosen.find((change) => change.kind === "poolOrder")?.before ?? undefined;
  return { edits: madeFrom(edits, revision), poolOrder };
}

/** Adds the deleted lists that the plan's rules and reservations read, each as it last was. */
export async function withDeletedLists(
  plan: WritePlan,
  saved: SavedPolicy,
  policy: Pick<PolicyService, "documentsAt">,
): Promise<WritePlan> {
  const needed = new Set(
    plan.edits.flatMap(({ kind, value }) =>
      value && (kind === "rule" || kind === "reservation") ? listsUsedBy(value) : [],
    ),
  );
  for (const { id } of [...saved.lists, ...plan.edits.filter(({ kind }) => kind === "list")]) needed.delete(id);
  const lists: VersionedEdit[] = [];
  for (const id of needed) {
    const beforeDeletion = await policy.documentsAt(savedVersion(saved, { kind: "list", id }) - 1);
    const value = beforeDeletion?.lists.find((list) => list.id === id);
    if (value) lists.push({ kind: "list", id, value });
  }
  return { ...plan, edits: [...plan.edits, ...lists] };
}
