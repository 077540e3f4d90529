import type { ReactElement } from "react";
import { json } from "../../api/client.ts";
import { policyApi } from "../../api/policy.ts";
import { QueryState } from "../../ui/query-state.tsx";
import { useDebounced } from "../../ui/use-debounced.ts";
import { type DraftEdit, withoutBases } from "../draft/edits.ts";
import { PreviewReport } from "../preview/preview-report.tsx";
import { usePreview } from "../preview/use-preview.ts";

const TYPING_PAUSE_MS = 400;

/** `edits` must keep its identity between renders. */
export function ListPreview({ edits }: { edits: DraftEdit[] }): ReactElement {
  const settled = useDebounced(edits, TYPING_PAUSE_MS);
  const body = { edits: withoutBases(settled) };
  const { preview, ...parts } = usePreview(body, (query, signal) =>
    json(policyApi.edits.preview.$post({ json: body, query }, { init: { signal } })),
  );
  return (
    <div aria-busy={settled !== edits || preview.isFetching} className="flex flex-col gap-3">
      <QueryState query={preview}>{(shown) => <PreviewReport preview={shown} {...parts} />}</QueryState>
    </div>
  );
}
