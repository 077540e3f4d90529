import { documentId, type PolicyDocument } from "@usher/engine";
import type { ReplayPolicy } from "./setup.ts";

export const SIDES = ["saved", "draft"] as const;
export type Side = (typeof SIDES)[number];

/** What a comparison sets side by side. */
export interface Sides {
  saved: ReplayPolicy;
  draft?: ReplayPolicy;
}

const KINDS = ["rule", "reservation", "list", "pool"] as const;

export interface EditedDocument {
  kind: (typeof KINDS)[number];
  id: string;
  change: "added" | "changed" | "deleted";
}

export function findEdited({ saved, draft = saved }: Sides): EditedDocument[] {
  return KINDS.flatMap((kind) => {
    const [before, after]: (readonly PolicyDocument[])[] = [saved[`${kind}s`], draft[`${kind}s`]];
    const left = new Map(before?.map((document) => [documentId(document), document]));
    const edited: EditedDocument[] = [];
    for (const document of after ?? []) {
      const id = documentId(document);
      const was = left.get(id);
      left.delete(id);
      if (was === document || JSON.stringify(was) === JSON.stringify(document)) continue;
      edited.push({ kind, id, change: was ? "changed" : "added" });
    }
    for (const id of left.keys()) edited.push({ kind, id, change: "deleted" });
    return edited;
  });
}
