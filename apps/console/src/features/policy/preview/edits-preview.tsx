import type { ReactElement } from "react";
import { json } from "../../../api/client.ts";
import { policyApi } from "../../../api/policy.ts";
import { QueryState } from "../../../ui/query-state.tsx";
import { useDebounced } from "../../../ui/use-debounced.ts";
import { type DraftEdit, withoutBases } from "../draft/edits.ts";
import { PreviewReport } from "./preview-report.tsx";
import { usePreview } from "./use-preview.ts";

const TYPING_PAUSE_MS = 400;

/** What saving a draft would do, following it as it is typed. `edits` must keep its identity between renders. */
export function EditsPreview({ edits }: { edits: readonly DraftEdit[] }): ReactElement {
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
