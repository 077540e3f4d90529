import type { UseQueryOptions } from "@tanstack/react-query";
import type { Preview } from "@usher/server/policy/preview.ts";
import { json } from "../../api/client.ts";
import { policyApi } from "../../api/policy.ts";
import { type DraftEdit, withoutBases } from "./edits.ts";

interface PreviewOptions {
  basedOn?: number;
  /** False skips the analysis, which is the slow part. */
  findings?: boolean;
  limit?: number;
  offset?: number;
}

/** What saving the edits would do, by the same steps as the save. */
export function previewQuery(edits: readonly DraftEdit[], options: PreviewOptions = {}): UseQueryOptions<Preview> {
  const { basedOn, findings, limit, offset } = options;
  const body = { edits: withoutBases(edits), basedOn };
  const query = { findings: findings?.toString(), limit: limit?.toString(), offset: offset?.toString() };
  return {
    queryKey: ["preview", query, JSON.stringify(body)],
    queryFn: ({ signal }) => json(policyApi.edits.preview.$post({ json: body, query }, { init: { signal } })),
    gcTime: 0,
  };
}
