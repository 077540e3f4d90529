import type { Finding, Fix, Witness } from "@usher/analysis";
import { memo, type ReactElement, type ReactNode, useCallback, useContext, useRef, useState } from "react";
import { KeepCheckButton } from "../../changes/checks/keep-check-button.tsx";
import { PROPOSED } from "../draft/edits.ts";
import { isSame } from "../draft/merge.ts";
import { DryRunPanel } from "../dry-run/dry-run-panel.tsx";
import type { ConditionResults } from "../explanation/condition-result.ts";
import { FindingList } from "../findings/finding-list.tsx";
import { type DraftAnalysis, useDraftFindings } from "../findings/use-draft-findings.ts";
import { withAlongside } from "./model/draft-edits.ts";
import { type Saveable, toContent } from "./model/rule-draft.ts";
import { fieldAt } from "./review/field-key.ts";
import type { Review } from "./review/review.ts";
import { SiteContext, useEditor, useEditorState } from "./state/editor-context.ts";

function isShownAtField({ code, path, ruleIds: [id] }: Finding, { draft, warnings, tried }: Review): boolean {
  if (path === undefined || id !== tried?.document.id) return false;
  const shown = warnings.get(fieldAt(draft, path))?.code;
  // Text that was meant as a pattern or a list is an unknown name too.
  return shown === code || (shown === "LiteralText" && code.startsWith("Unknown"));
}

function Findings({ onOpenWitness }: { onOpenWitness: (witness: Witness) => void }): ReactElement {
  const { store, isReadOnly } = useEditor();
  const { proposal } = useContext(SiteContext);
  const review = useEditorState((state) => state.review);
  const analysis = useDraftFindings(review.tried);
  const shown =
    analysis === undefined || analysis instanceof Error
      ? analysis
      : { ...analysis, findings: analysis.findings.filter((finding) => !isShownAtField(finding, review)) };

  function applyFix({ edits }: Fix, { analysed, revision }: DraftAnalysis): void {
    // A fix that is a few keys behind would undo them.
    if (!isSame(store.review().tried?.edits, analysed.edits)) return;
    const { draft } = store;
    const own = edits.find(({ kind, id }) => kind === draft.kind && id === analysed.document.id);
    const others = edits
      .filter((edit) => edit !== own)
      .map((edit) => {
        const base = proposal?.edits.find(({ kind, id }) => kind === edit.kind && id === edit.id)?.value;
        return { ...edit, base, version: base ? PROPOSED : revision };
      });
    // The analysis may have been given a stand-in for the id.
    const content = own && toContent(draft.kind, { ...(own.value as Saveable), id: draft.values.id });
    store.replace(withAlongside({ ...draft, ...content }, others));
  }

  return (
    <FindingList
      proposalId={proposal?.id}
      analysis={shown}
      onFix={isReadOnly ? undefined : applyFix}
      onOpenWitness={onOpenWitness}
    />
  );
}

function StickyColumn({ children }: { children: ReactNode }): ReactElement {
  const barHeight = useEditorState((state) => state.barHeight ?? 0);
  // Not a custom property: those are inherited, so each change would restyle all that is inside.
  const style = { top: `calc(3rem + ${barHeight}px)`, maxHeight: `calc(100vh - 3.5rem - ${barHeight}px)` };
  return (
    <div
      style={style}
      className="flex min-w-0 flex-col gap-4 *:shrink-0 max-xl:max-h-none! xl:sticky xl:row-span-2 xl:overflow-y-auto xl:rounded-lg xl:contain-paint xl:[scrollbar-width:thin]"
    >
      {children}
    </div>
  );
}

/** What the draft would do, beside the form. It stays in view while the form scrolls. */
export const SidePanel = memo(function SidePanel(): ReactElement {
  const { store } = useEditor();
  const tried = useEditorState(({ review }) => review.tried);
  const dryRun = useRef<HTMLDivElement>(null);
  const [witness, setWitness] = useState<Witness>();
  const showResults = useCallback((results: ConditionResults | undefined): void => store.showResults(results), [store]);

  function openWitness(opened: Witness): void {
    // A copy, so that opening the same one again loads it again.
    setWitness({ ...opened });
    dryRun.current?.scrollIntoView({ block: "nearest" });
  }

  return (
    <StickyColumn>
      <Findings onOpenWitness={openWitness} />
      <div ref={dryRun} data-own-undo className="relative">
        <DryRunPanel KeepButton={KeepCheckButton} draft={tried} witness={witness} onConditions={showResults} />
      </div>
    </StickyColumn>
  );
});
