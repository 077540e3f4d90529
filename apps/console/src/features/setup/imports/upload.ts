import { API_ROOT, apiFetch } from "../../../api/client.ts";
import { FOLLOW_HEADERS, followTask } from "../../../api/use-task.ts";
import type { PickedFile } from "./picked-files.ts";

export type Settings = Record<string, string | undefined>;

export interface UploadedFile extends Pick<PickedFile, "file" | "name" | "encoding"> {
  /** Settings for this file alone. */
  answers?: Settings;
}

/** Posts pasted text or files as they are; the browser streams a file from disk. Settings left undefined are not sent. */
export async function upload<Answer>(
  kind: "lmstat" | "options" | "history" | "workload",
  files: readonly UploadedFile[] | string,
  settings: Settings,
  signal?: AbortSignal,
  onProgress: (share: number) => void = () => {},
): Promise<Answer> {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(settings)) if (value !== undefined) query.set(name, value);
  const form = new FormData();
  const parts = typeof files === "string" ? [] : files;
  for (const { file, name, encoding = "utf-8" } of parts) {
    form.append("file", file.slice(0, file.size, `text/plain;charset=${encoding}`), name);
  }
  form.append("answers", JSON.stringify(Object.fromEntries(parts.map(({ name, answers }) => [name, answers]))));
  const body = typeof files === "string" ? files : form;
  const init = { method: "POST", body, signal, headers: FOLLOW_HEADERS };
  const response = await apiFetch(`${API_ROOT}/import/${kind}?${query}`, init);
  return followTask(response, ({ progress }) => onProgress(progress));
}

/** For a query that uploads: it runs again when its files or settings change, and at no other time. */
export const READ_ONCE = { staleTime: "static", gcTime: 0, retry: false } as const;
