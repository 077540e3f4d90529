import {
  decodeText,
  describeMisfit,
  FILE_KINDS,
  type FileUse,
  HEAD_LENGTH,
  ImportError,
  importMessages,
  isReportSeries,
  type Recognised,
  recognise,
} from "@usher/importers";
import { createStore, type StoreApi } from "zustand";
import { randomKey } from "../../../api/random-key.ts";
import { currentLocale } from "../../../i18n/locale.ts";

/** A file that was dropped, and what its beginning says that it is. Only the server reads the rest. */
export interface PickedFile {
  key: string;
  file: File;
  /** Unlike that of any other file that was picked. */
  name: string;
  encoding?: string;
  head: string;
  found?: Recognised;
  use?: FileUse;
  /** Why it cannot be read. */
  problem?: string;
  needsEncoding?: boolean;
}

/** Enough to reach the second of several large status reports. */
const REPORTS_HEAD_LENGTH = 4 * 2 ** 20;

async function readHead(file: File, length: number): Promise<Uint8Array> {
  const start = new Uint8Array(await file.slice(0, length).arrayBuffer());
  if (start[0] !== 0x1f || start[1] !== 0x8b) return start;
  const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0; size < length; ) {
    // A browser stops at the end of the first of several gzip members, which is enough to tell the kind.
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (!value) break;
    size += value.length;
    chunks.push(value);
  }
  reader.cancel().catch(() => {});
  if (chunks.length === 0) throw new Error(importMessages[currentLocale()].brokenGzip);
  return new Uint8Array(await new Blob(chunks).slice(0, length).arrayBuffer());
}

async function pickFile(file: File, encoding?: string, name = file.name): Promise<PickedFile> {
  const locale = currentLocale();
  const wording = importMessages[locale];
  const picked = { key: randomKey(), file, name, encoding, head: "" };
  const read = async (length: number): Promise<string> =>
    decodeText(await readHead(file, length), { encoding, isHead: true, locale });
  try {
    let head = await read(HEAD_LENGTH);
    const found = recognise(head);
    if (found.kind === "status" && !isReportSeries([head])) head = await read(REPORTS_HEAD_LENGTH).catch(() => head);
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

/** Status reports serve for an inventory and for a history, whichever `use` suggests. */
export function suits({ found, use }: PickedFile, wanted: FileUse): boolean {
  return use === wanted || (found?.kind === "status" && wanted !== "policy");
}

/** Answers are given by name, and two servers' files are often both `license.dat`. */
function withFreeName(picked: PickedFile, others: readonly PickedFile[]): PickedFile {
  const taken = new Set(others.map(({ name }) => name));
  let { name } = picked;
  for (let copy = 2; taken.has(name); copy++) name = `${picked.name} (${copy})`;
  return { ...picked, name };
}

/** Status reports are a history where, between them, they show a server at several times. */
function withUses(files: PickedFile[]): { files: PickedFile[] } {
  const isReport = ({ found }: PickedFile): boolean => found?.kind === "status";
  const use = isReportSeries(files.filter(isReport).map(({ head }) => head)) ? "history" : "inventory";
  return { files: files.map((each) => (isReport(each) ? { ...each, use } : each)) };
}

export function createPickedFiles(initial: PickedFile[] = []): StoreApi<PickedFiles> {
  return createStore<PickedFiles>((set) => ({
    files: initial,
    async add(dropped): Promise<void> {
      const added = await Promise.all(dropped.map((file) => pickFile(file)));
      set(({ files }) => {
        const all = files.filter(({ file }) => !dropped.some((each) => isSame(each, file)));
        for (const picked of added) all.push(withFreeName(picked, all));
        return withUses(all);
      });
    },
    async setEncoding(picked, encoding): Promise<void> {
      const again = await pickFile(picked.file, encoding, picked.name);
      set(({ files }) => withUses(files.map((each) => (each.file === picked.file ? again : each))));
    },
    remove: (picked) =>
      set(({ files }) => withUses(files.filter(({ file }) => !picked.some((each) => each.file === file)))),
  }));
}
