import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import type { Analysis } from "@usher/analysis";
import type { Reservation, Rule } from "@usher/engine";
import { json } from "../../../api/client.ts";
import { useLocale } from "../../../i18n/locale.ts";
import { useDebounced } from "../../../ui/use-debounced.ts";
import type { TriedDraft } from "../dry-run/tried-draft.ts";
import { analysisApi } from "./findings-api.ts";

export interface AnalysedDraft extends TriedDraft {
  /** Other documents that it changes. They may now conflict with each other, so their findings count too. */
  fixed: (Rule | Reservation)[];
}

export interface DraftAnalysis extends Analysis {
  analysed: AnalysedDraft;
  /** Of the saved policy that it was laid over, and so the version of every fix. */
  revision: number;
  /** False while the draft has moved on: a fix would then undo the latest edits. */
  isCurrent: boolean;
}

/** Follows a valid draft through the server. The draft must keep its identity between edits. */
export function useDraftFindings(draft: AnalysedDraft | undefined): DraftAnalysis | Error | undefined {
  const settled = useDebounced(draft);
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ["findings", "draft", useLocale(), JSON.stringify(settled?.edits)],
    queryFn: settled
      ? async ({ signal }) => {
          const { document, edits, fixed } = settled;
          const analyse = (each: Rule | Reservation) => {
            const focus = { subject: "then" in each ? "rule" : "reservation", id: each.id } as const;
            return json(analysisApi.analyze.draft.$post({ json: { edits, focus } }, { init: { signal } }));
          };
          const [own, ...others] = await Promise.all([analyse(document), ...fixed.map(analyse)]);
          const findings = [own, ...others].flatMap((each) => each.findings);
          const distinct = new Map(findings.map((each) => [`${each.code} ${each.path} ${each.message}`, each]));
          return { ...own, findings: [...distinct.values()], analysed: settled };
        }
      : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  if (draft === undefined) return undefined;
  return error ?? (data && { ...data, isCurrent: settled === draft && !isPlaceholderData });
}
