import * as z from "zod";

const keptSchema = z.object({
  /** The draft in its stored shape, blanks and all. */
  json: z.string(),
  /** Typed into Saved JSON, and not yet fit for the form. */
  typedJson: z.string().optional(),
  /** Of the version that the draft began from, so that a save made by someone else since is still noticed. */
  etag: z.string().optional(),
  atMs: z.number(),
});

export type KeptDraft = z.infer<typeof keptSchema>;

const PREFIX = "usher.draft.";

/** Drafts that the browser's storage had no room for. They last until the page is closed. */
const unstored = new Map<string, KeptDraft>();

export function readKeptDraft(key: string): KeptDraft | undefined {
  try {
    return unstored.get(key) ?? keptSchema.parse(JSON.parse(localStorage.getItem(PREFIX + key) ?? ""));
  } catch {
    return undefined;
  }
}

/** False if the draft will not outlive the page. */
export function keepDraft(key: string, draft: KeptDraft): boolean {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(draft));
    unstored.delete(key);
    return true;
  } catch {
    unstored.set(key, draft);
    return false;
  }
}

export function forgetDraft(key: string): void {
  unstored.delete(key);
  localStorage.removeItem(PREFIX + key);
}

export function hasUnstoredDrafts(): boolean {
  return unstored.size > 0;
}
