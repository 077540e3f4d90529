import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import type { Analysis } from "@usher/analysis";
import type { Reservation, Rule } from "@usher/engine";
import { json } from "../../api/client.ts";
import { useLocale } from "../../i18n/locale.ts";
import { useDebounced } from "../../ui/use-debounced.ts";
import { analysisApi } from "./findings-api.ts";

export type DraftDocument = { rule: Rule } | { reservation: Reservation };

export interface DraftAnalysis extends Analysis {
  /** The draft that was analysed. */
  of: DraftDocument;
  /** False while the draft has moved on: a fix would then undo the latest edits. */
  isCurrent: boolean;
}

/** Follows a valid draft through the server. The draft must keep its identity between edits. */
export function useDraftFindings(
  draft: DraftDocument | undefined,
  replaces?: string,
): DraftAnalysis | Error | undefined {
  const settled = useDebounced(draft);
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ["findings", "draft", useLocale(), replaces, JSON.stringify(settled)],
    queryFn: settled
      ? async ({ signal }) => {
          const analysis = await json(
            analysisApi.analyze.draft.$post({ json: { ...settled, replaces } }, { init: { signal } }),
          );
          return { ...analysis, of: settled };
        }
      : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  if (draft === undefined) return undefined;
  return error ?? (data && { ...data, isCurrent: settled === draft && !isPlaceholderData });
}
