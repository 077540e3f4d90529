import {
  decodeText,
  describeMisfit,
  FILE_KINDS,
  type FileUse,
  HEAD_LENGTH,
  ImportError,
  importMessages,
  type Recognised,
  recognise,
} from "@usher/importers";
import { createStore, type StoreApi } from "zustand";
import { currentLocale } from "../../i18n/locale.ts";
import { randomKey } from "../draft/random-key.ts";

/** A file that was dropped, and what its beginning says that it is. Only the server reads the rest. */
export interface PickedFile {
  key: string;
  file: File;
  encoding?: string;
  head: string;
  found?: Recognised;
  use?: FileUse;
  /** Why it cannot be read. */
  problem?: string;
  needsEncoding?: boolean;
}

async function readHead(file: File): Promise<Uint8Array> {
  const start = new Uint8Array(await file.slice(0, HEAD_LENGTH).arrayBuffer());
  if (start[0] !== 0x1f || start[1] !== 0x8b) return start;
  const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0; size < HEAD_LENGTH; ) {
    // A browser stops at the end of the first of several gzip members, which is enough to tell the kind.
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (!value) break;
    size += value.length;
    chunks.push(value);
  }
  reader.cancel().catch(() => {});
  if (chunks.length === 0) throw new Error(importMessages[currentLocale()].brokenGzip);
  return new Uint8Array(await new Blob(chunks).slice(0, HEAD_LENGTH).arrayBuffer());
}

export async function pickFile(file: File, encoding?: string): Promise<PickedFile> {
  const locale = currentLocale();
  const wording = importMessages[locale];
  const picked = { key: randomKey(), file, encoding, head: "" };
  try {
    const head = decodeText(await readHead(file), { encoding, isHead: true, locale });
    const found = recognise(head);
    if (found.kind) return { ...picked, head, found, use: FILE_KINDS[found.kind] };
    const problem = describeMisfit(found, wording) ?? wording.unknownKind;
    return { ...picked, head, found, problem, needsEncoding: found.other === "binary" };
  } catch (error) {
    const needsEncoding = error instanceof ImportError && error.question === "encoding";
    return { ...picked, problem: (error as Error).message, needsEncoding };
  }
}

export interface PickedFiles {
  files: PickedFile[];
  add(files: File[]): Promise<void>;
  setEncoding(picked: PickedFile, encoding: string): Promise<void>;
  remove(picked: readonly PickedFile[]): void;
}

const isSame = (a: File, b: File): boolean =>
  a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;

export function createPickedFiles(initial: PickedFile[] = []): StoreApi<PickedFiles> {
  return createStore<PickedFiles>((set) => ({
    files: initial,
    async add(dropped): Promise<void> {
      const added = await Promise.all(dropped.map((file) => pickFile(file)));
      set(({ files }) => ({
        files: [...files.filter(({ file }) => !dropped.some((each) => isSame(each, file))), ...added],
      }));
    },
    async setEncoding(picked, encoding): Promise<void> {
      const again = await pickFile(picked.file, encoding);
      set(({ files }) => ({ files: files.map((each) => (each.file === picked.file ? again : each)) }));
    },
    remove: (picked) =>
      set(({ files }) => ({ files: files.filter(({ file }) => !picked.some((each) => each.file === file)) })),
  }));
}
