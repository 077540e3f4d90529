import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { MINUTE_MS } from "@usher/engine";
import type { EffectAnswer } from "@usher/server/contract";
import { useMemo } from "react";
import { json } from "../../../../api/client.ts";
import type { WorkloadInfo } from "../../../../api/simulation.ts";
import type { TriedDraft } from "../../dry-run/tried-draft.ts";
import { effectApi } from "./api.ts";

/** An answer with its question, which the draft may have left behind. */
export interface DraftEffect {
  effect: EffectAnswer;
  tried: TriedDraft | undefined;
  workload: WorkloadInfo;
}

export function kindOf({ document }: TriedDraft): "rule" | "reservation" {
  return "then" in document ? "rule" : "reservation";
}

/** It asks while the draft is unfinished too, so that the server has replayed the saved rules by the time it is. */
export function useDraftEffect(tried: TriedDraft | undefined, workload: WorkloadInfo): UseQueryResult<DraftEffect> {
  const editsKey = useMemo(() => JSON.stringify(tried?.edits), [tried]);
  return useQuery({
    queryKey: ["effect", "draft", workload.id, editsKey],
    async queryFn({ signal }): Promise<DraftEffect> {
      const focus = tried && { kind: kindOf(tried), id: tried.document.id };
      const question = { workloadId: workload.id, edits: tried?.edits ?? [], focus };
      const effect = await json(effectApi.effect.$post({ json: question }, { init: { signal } }));
      return { effect, tried, workload };
    },
    placeholderData: keepPreviousData,
    structuralSharing: false,
    // Colleagues change the saved rules.
    refetchInterval: MINUTE_MS,
    gcTime: 0,
  });
}
