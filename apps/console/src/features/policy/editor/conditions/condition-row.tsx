import { catalogWording, FACT_GROUPS, FACTS, type FactName, OPERATORS, type Operator } from "@usher/engine";
import { memo, type ReactNode } from "react";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { cx } from "../../../../ui/cx.ts";
import { NativeSelect, selectOptions } from "../form/native-select.tsx";
import { messages } from "../messages.ts";
import { withFact, withOperator } from "../model/comparison.ts";
import { factsFor } from "../model/read-document.ts";
import type { TreeName } from "../model/rule-draft.ts";
import { isLarge, type NodeId } from "../model/tree.ts";
import { nodeField } from "../review/field-key.ts";
import { useEditor, useEditorState } from "../state/editor-context.ts";
import { CountMark } from "./count-mark.tsx";
import { MoveHandle, NodeButtons } from "./node-buttons.tsx";
import { ResultMark } from "./result-mark.tsx";
import { useComparison, useUpdate } from "./use-comparison.ts";
import { useDropZone } from "./use-drop-zone.ts";
import { ValueControl } from "./value-control.tsx";

/** Renders when its fact or operator changes. A key renders only the value's control. */
export const ConditionRow = memo(function ConditionRow({ tree, id }: { tree: TreeName; id: NodeId }): ReactNode {
  const t = useMessages(messages);
  const wording = catalogWording[useLocale()];
  const { store } = useEditor();
  const fact = useComparison(tree, id, (comparison) => comparison.fact);
  const op = useComparison(tree, id, (comparison) => comparison.op);
  const isTrue = useEditorState(({ results }) => results?.get(id)?.result === true);
  const update = useUpdate(tree, id);
  const zone = useDropZone(id, "around");
  if (fact === undefined || op === undefined) return null;

  const facts = factsFor(store.draft.kind, tree);
  // The options of its two selects are most of a row's elements.
  const isLean = isLarge(store.draft[tree]);
  return (
    <div
      {...zone.props}
      data-node
      className={cx("flex items-start gap-1 rounded-md py-0.75 pr-1", isTrue && "bg-success-soft/60", zone.className)}
    >
      <MoveHandle tree={tree} id={id} of="condition" />
      <div className="flex min-w-0 flex-1 flex-wrap items-start gap-1.5">
        <NativeSelect<FactName>
          label={t.fact}
          field={nodeField(id, "first")}
          value={fact}
          restingLabel={isLean ? wording.facts[fact] : undefined}
          onChange={(next) => update((comparison) => withFact(comparison, next))}
          className="w-[34%] @max-xl:min-w-40 @max-xl:grow"
        >
          {FACT_GROUPS.map((group) => {
            const members = facts.filter((name) => FACTS[name].group === group);
            return (
              members.length > 0 && (
                <optgroup key={group} label={wording.factGroups[group]}>
                  {selectOptions(members, wording.facts)}
                </optgroup>
              )
            );
          })}
        </NativeSelect>
        <NativeSelect<Operator>
          label={t.operator}
          value={op}
          restingLabel={isLean ? wording.operators[op] : undefined}
          onChange={(next) => update((comparison) => withOperator(comparison, next))}
          className="w-40 @max-sm:grow"
        >
          {selectOptions<Operator>(OPERATORS[FACTS[fact].type], wording.operators)}
        </NativeSelect>
        {/* A form of its own: on each key the browser's autofill reads every control of the form, or of the page. */}
        <form
          data-field={nodeField(id, "value")}
          onSubmit={(event) => event.preventDefault()}
          className="flex min-w-0 flex-1 basis-40 flex-col gap-1 @max-sm:basis-32"
        >
          <ValueControl key={fact} tree={tree} id={id} />
        </form>
        {tree === "when" && <CountMark id={id} />}
      </div>
      <ResultMark id={id} />
      <NodeButtons id={id} of="condition" />
    </div>
  );
});
