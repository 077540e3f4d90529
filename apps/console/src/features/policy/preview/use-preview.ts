import { keepPreviousData, skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Preview } from "@usher/server/contract";
import type { MoreChanges } from "./change-list.tsx";

export type PreviewQuery = Partial<Record<"limit" | "offset" | "findings", string>>;
type LoadPreview<Shown extends Preview> = (query: PreviewQuery, signal: AbortSignal) => Promise<Shown>;

export interface PreviewParts<Shown extends Preview> {
  /** The first changes, and the checks. */
  preview: UseQueryResult<Shown>;
  analysis: UseQueryResult<Shown>;
  more: MoreChanges;
}

const CHANGES_IN_PAGE = "100";

/** What is applied must be what was read, so a preview does not change because the window got the focus. */
const STEADY = { gcTime: 0, refetchOnWindowFocus: false, refetchOnReconnect: false } as const;

function countChanges({ counts }: Pick<Preview, "counts">): number {
  return counts.added + counts.changed + counts.removed;
}

/** `key` tells one set of edits from another; `load` is undefined until there is something to preview. */
export function usePreview<Shown extends Preview>(
  key: unknown,
  load: LoadPreview<Shown> | undefined,
): PreviewParts<Shown> {
  const preview = useQuery<Shown>({
    ...STEADY,
    queryKey: ["preview", key],
    queryFn: load ? ({ signal }) => load({ limit: CHANGES_IN_PAGE, findings: "false" }, signal) : skipToken,
    placeholderData: keepPreviousData,
  });
  const { data, isPlaceholderData } = preview;
  const hasChanges = data !== undefined && !isPlaceholderData && countChanges(data) > 0;
  // Analysing a large set takes far longer than comparing it, so the changes do not wait.
  const analysis = useQuery<Shown>({
    ...STEADY,
    queryKey: ["preview-findings", key, data?.fingerprint],
    queryFn: load && hasChanges ? ({ signal }) => load({ limit: "0" }, signal) : skipToken,
  });
  const more: MoreChanges = {
    key: [key, data?.fingerprint],
    total: data ? countChanges(data) : 0,
    load: async (offset, signal) =>
      (await load?.({ limit: CHANGES_IN_PAGE, offset, findings: "false" }, signal)) ?? { changes: [] },
  };
  return { preview, analysis, more };
}
