import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import type { Analysis } from "@usher/analysis";
import { json } from "../../api/client.ts";
import { useLocale } from "../../i18n/locale.ts";
import { useDebounced } from "../../ui/use-debounced.ts";
import type { TriedDraft } from "../dry-run/tried-draft.ts";
import { analysisApi } from "./findings-api.ts";

export interface DraftAnalysis extends Analysis {
  analysed: TriedDraft;
  /** Of the saved policy that it was laid over, and so the version of every fix. */
  revision: number;
  /** False while the draft has moved on: a fix would then undo the latest edits. */
  isCurrent: boolean;
}

/** Follows a valid draft through the server. The draft must keep its identity between edits. */
export function useDraftFindings(draft: TriedDraft | undefined): DraftAnalysis | Error | undefined {
  const settled = useDebounced(draft);
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ["findings", "draft", useLocale(), JSON.stringify(settled?.edits)],
    queryFn: settled
      ? async ({ signal }) => {
          const { document, edits } = settled;
          const focus = { subject: "then" in document ? "rule" : "reservation", id: document.id } as const;
          const analysis = await json(
            analysisApi.analyze.draft.$post({ json: { edits, focus } }, { init: { signal } }),
          );
          return { ...analysis, analysed: settled };
        }
      : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  if (draft === undefined) return undefined;
  return error ?? (data && { ...data, isCurrent: settled === draft && !isPlaceholderData });
}
