import type { Finding, FindingCode, Witness } from "@usher/analysis";
import { memo, type ReactElement, useCallback, useMemo, useRef, useState } from "react";
import { cx } from "../../ui/cx.ts";
import { CompareDraft } from "../compare/compare-draft.tsx";
import { DryRunPanel } from "../dry-run/dry-run-panel.tsx";
import type { ConditionResults } from "../explanation/condition-result.ts";
import { FindingList } from "../findings/finding-list.tsx";
import { type DraftDocument, useDraftFindings } from "../findings/use-draft-findings.ts";
import { draftOf } from "./draft/draft.ts";
import { isLarge } from "./draft/tree.ts";
import { fieldAt } from "./review/field-key.ts";
import type { Review, Saveable } from "./review/review.ts";
import { useDraft, useEditor, useEditorState } from "./state/editor-context.ts";

interface TrialProps {
  /** The id of the saved one that the draft stands in for. */
  replaces: string | undefined;
}

const ALSO_WARNED_OF: FindingCode[] = ["UnknownName", "UnknownTarget", "ServerConditionDenies"];

/** The draft as the dry run, the analysis and the comparison take it; nothing while it has errors. */
function useTrial(): DraftDocument | undefined {
  const triable = useEditorState(({ review }) => review.triable);
  return useMemo(() => triable && ("then" in triable ? { rule: triable } : { reservation: triable }), [triable]);
}

function isShownAtField({ code, path }: Finding, { draft, warnings }: Review): boolean {
  return ALSO_WARNED_OF.includes(code) && path !== undefined && warnings.has(fieldAt(draft, path));
}

function Findings({
  draft,
  replaces,
  onOpenWitness,
}: TrialProps & { draft: DraftDocument | undefined; onOpenWitness: (witness: Witness) => void }): ReactElement {
  const { store, isReadOnly } = useEditor();
  const review = useEditorState((state) => state.review);
  const analysis = useDraftFindings(draft, replaces);
  const shown =
    analysis === undefined || analysis instanceof Error
      ? analysis
      : { ...analysis, findings: analysis.findings.filter((finding) => !isShownAtField(finding, review)) };

  function fix(fixed: Saveable): void {
    // The analysis may have been given a stand-in for the id.
    store.edit({ do: "replace", draft: draftOf(store.draft.kind, { ...fixed, id: store.draft.fields.id }) });
  }

  return <FindingList analysis={shown} onFix={isReadOnly ? undefined : fix} onOpenWitness={onOpenWitness} />;
}

export function CompareButton({ replaces }: TrialProps): ReactElement {
  return <CompareDraft draft={useTrial()} replaces={replaces} />;
}

/** What the draft would do, beside the form. It stays in view while the form scrolls. */
export const Trials = memo(function Trials({ replaces }: TrialProps): ReactElement {
  const { store } = useEditor();
  const draft = useTrial();
  // The explanation has a line for each condition, and the browser would go over them all on each key.
  const isLong = useDraft(({ when }) => isLarge(when));
  const dryRun = useRef<HTMLDivElement>(null);
  const [witness, setWitness] = useState<Witness>();
  const showResults = useCallback((results: ConditionResults | undefined): void => store.showResults(results), [store]);

  function openWitness(opened: Witness): void {
    // A copy, so that opening the same one again loads it again.
    setWitness({ ...opened });
    dryRun.current?.scrollIntoView({ block: "nearest" });
  }

  return (
    <div className="flex min-w-0 flex-col gap-4 *:shrink-0 xl:sticky xl:top-[calc(3rem+var(--bar))] xl:row-span-2 xl:max-h-[calc(100vh-3.5rem-var(--bar))] xl:overflow-y-auto xl:rounded-lg xl:contain-paint xl:[scrollbar-width:thin]">
      <Findings draft={draft} replaces={replaces} onOpenWitness={openWitness} />
      <div
        ref={dryRun}
        data-own-undo
        className={cx(
          "relative",
          isLong && "[&_:is(ul,li)]:[contain-intrinsic-height:auto_1.25rem] [&_:is(ul,li)]:[content-visibility:auto]",
        )}
      >
        <DryRunPanel draft={draft} replaces={replaces} witness={witness} onConditions={showResults} />
      </div>
    </div>
  );
});
