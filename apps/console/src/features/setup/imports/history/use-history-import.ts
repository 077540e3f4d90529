import { keepPreviousData, type UseMutationResult, useMutation, useQuery } from "@tanstack/react-query";
import type { HistorySummary, StoredHistory } from "@usher/server/contract";
import { useEffect, useMemo, useRef, useState } from "react";
import { ApiError } from "../../../../api/api-error.ts";
import { queryClient } from "../../../../api/query-client.ts";
import { randomKey } from "../../../../api/random-key.ts";
import { refreshLibrary, workloadsQuery } from "../../../../api/simulation.ts";
import { useLocale } from "../../../../i18n/locale.ts";
import { useDebounced } from "../../../../ui/use-debounced.ts";
import type { PickedFile } from "../picked-files.ts";
import { READ_ONCE, type Settings, type UploadedFile, upload } from "../upload.ts";

interface HistoryImport {
  /** Of earlier settings, while the files are read again. */
  summary: HistorySummary | undefined;
  /** Whether the summary is of the files and settings as they are now. */
  isCurrent: boolean;
  failure: Error | null;
  retry(): void;
  /** From 0 to 1, while the server has the files. */
  progress: number | undefined;
  /** Takes the workload's name, and gives its id. */
  save: UseMutationResult<string, Error, string>;
}

/** The id is the browser's, so a workload whose answer was lost can be looked up, and a second try stores no other. */
async function store(
  files: readonly UploadedFile[],
  settings: Settings & { id: string },
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<string> {
  try {
    await upload<StoredHistory>("workload", files, settings, signal, onProgress);
  } catch (error) {
    if (!(error instanceof ApiError) || (error.status > 0 && error.status < 500)) throw error;
    const stored = await queryClient.fetchQuery({ ...workloadsQuery, staleTime: 0 }).catch(() => []);
    if (!stored.some(({ id }) => id === settings.id)) throw error;
  }
  await refreshLibrary();
  return settings.id;
}

/** Has the server read the files whenever they or the settings change, and stores them when asked. */
export function useHistoryImport(
  files: readonly (PickedFile & UploadedFile)[],
  settings: Settings,
  isReady: boolean,
): HistoryImport {
  const locale = useLocale();
  const typed = JSON.stringify([settings, files.map(({ answers }) => answers)]);
  const settled = useDebounced(typed, 500);
  const key = `${files.map((file) => file.key)} ${settled} ${locale}`;
  // Each reading has an id of its own.
  const id = useMemo(() => `import-${randomKey()}`, [key]);
  const [progress, setProgress] = useState(0);
  const preview = useQuery({
    ...READ_ONCE,
    queryKey: ["import", key],
    queryFn: ({ signal }) =>
      upload<HistorySummary>("history", files, { ...settings, requests: "false" }, signal, setProgress),
    enabled: isReady && typed === settled,
    placeholderData: keepPreviousData,
  });

  const saving = useRef<AbortController>(undefined);
  useEffect(() => () => saving.current?.abort(), []);
  const save = useMutation({
    mutationFn(name: string): Promise<string> {
      saving.current = new AbortController();
      return store(files, { ...settings, id, name }, saving.current.signal, setProgress);
    },
  });

  return {
    summary: isReady ? preview.data : undefined,
    isCurrent: isReady && typed === settled && preview.isSuccess && !preview.isPlaceholderData,
    failure: isReady ? preview.error : null,
    retry: preview.refetch,
    progress: preview.isFetching || save.isPending ? progress : undefined,
    save,
  };
}
